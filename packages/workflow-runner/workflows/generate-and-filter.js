export const meta = {
  name: 'generate-and-filter',
  description: 'Make many candidates from different angles, drop the duplicates, and keep the best',
  whenToUse: 'For names, test cases, designs or ideas. args is the brief, or { brief, criteria, keep }.',
  phases: [
    { title: 'Generate', detail: 'Each agent proposes candidates from its own angle' },
    { title: 'Filter', detail: 'A judge that did not write it scores each distinct candidate' },
  ],
  resultText: 'report',
};

/** Agents with one prompt give one answer, so the variety has to come from the script. */
const ANGLES = [
  'the simplest that could work',
  'what a specialist in the field would propose',
  'what others would overlook',
  'the boldest that is still practical',
];
const EACH = 5;

const CANDIDATES = {
  type: 'object',
  required: ['candidates'],
  properties: { candidates: { type: 'array', maxItems: EACH, items: { type: 'string' } } },
};

const JUDGEMENT = {
  type: 'object',
  required: ['reason', 'acceptable', 'score'],
  properties: {
    reason: { type: 'string' },
    acceptable: { type: 'boolean', description: 'Whether it meets the brief and every criterion' },
    score: { type: 'integer', minimum: 1, maximum: 10 },
  },
};

const { brief, criteria, keep } = readArgs(args);

// Duplicates show only when all candidates are in, so the judges wait for every generator.
phase('Generate');
const batches = await parallel(ANGLES.map((angle) => () => generate(angle)));
const lostGenerators = batches.filter((batch) => batch === null).length;
if (lostGenerators === ANGLES.length) throw new Error('every generator failed, so there is nothing to judge');
const candidates = distinct(batches.flatMap((batch) => batch?.candidates ?? []));

phase('Filter');
const judgements = await parallel(candidates.map((candidate) => () => judge(candidate)));
const unjudged = candidates.filter((_, index) => judgements[index] === null);
const accepted = judgements
  .flatMap((judgement, index) =>
    judgement?.acceptable ? [{ ...judgement, candidate: candidates[index] }] : [],
  )
  .toSorted((a, b) => b.score - a.score);
const kept = accepted.slice(0, keep).map(({ candidate, score, reason }) => ({ candidate, score, reason }));
const rejected = candidates.length - accepted.length - unjudged.length;

const report = [
  ...kept.map(
    ({ candidate, score, reason }, index) => `${index + 1}. ${candidate}\n   ${score}/10: ${reason}`,
  ),
  ...unjudged.map((candidate) => `Not judged, because its judge failed: ${candidate}`),
  ...(lostGenerators > 0 ? [`${lostGenerators} of ${ANGLES.length} generators failed.`] : []),
  `Kept ${kept.length} of ${candidates.length} distinct candidates, and rejected ${rejected}.`,
];
return { kept, rejected, unjudged, lostGenerators, report: report.join('\n\n') };

function generate(angle) {
  const prompt = `Propose up to ${EACH} candidates that differ from each other, each complete in itself. Aim for ${angle}.\n\nBrief: ${brief}`;
  return agent(prompt, { label: angle, schema: CANDIDATES, allow: ['web'] });
}

function judge(candidate) {
  const prompt = `Judge this candidate strictly. 5 is usable, and 9 is rare.\n\nBrief: ${brief}\n\nCriteria: ${criteria}\n\n<candidate>\n${candidate}\n</candidate>`;
  return agent(prompt, { label: candidate, schema: JUDGEMENT, allow: [] });
}

/** Case, spacing and a full stop make no new candidate. Other signs may, as in "C" and "C++". */
function distinct(texts) {
  const keyOf = (text) => text.trim().toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');
  const keys = texts.map(keyOf);
  return texts.filter((_, index) => keys[index] !== '' && keys.indexOf(keys[index]) === index);
}

function readArgs(given) {
  const input = typeof given === 'string' ? { brief: given } : (given ?? {});
  const read = { criteria: 'It meets the brief, is correct, and is specific.', keep: 5, ...input };
  const hasTexts = [read.brief, read.criteria].every(
    (text) => typeof text === 'string' && text.trim() !== '',
  );
  if (!hasTexts || Object.keys(read).length > 3)
    throw new Error('args must be the brief, or { brief, criteria, keep }');
  if (!Number.isInteger(read.keep) || read.keep < 1)
    throw new Error('args.keep must be a whole number, 1 or more');
  return read;
}
