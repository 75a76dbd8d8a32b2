export const meta = {
  name: 'fanout-and-synthesize',
  description: 'Split a broad question into parts, study them side by side, and merge the answers',
  whenToUse: 'For a question too wide for one agent’s context. args is the question, or { question, parts }.',
  phases: [
    { title: 'Split', detail: 'One agent divides the question, unless the parts are given' },
    { title: 'Study', detail: 'One agent for each part' },
    { title: 'Synthesize', detail: 'One agent merges the notes' },
  ],
  resultText: 'report',
};

const MOST_PLANNED_PARTS = 8;

const PLAN = {
  type: 'object',
  required: ['parts'],
  properties: {
    parts: { type: 'array', minItems: 1, maxItems: MOST_PLANNED_PARTS, items: { type: 'string' } },
  },
};

const { question, parts: givenParts } = readArgs(args);
const parts = givenParts ?? (await split());

// The synthesis needs every part, so this is a place for parallel and not for pipeline.
phase('Study');
const answers = await parallel(parts.map((part) => () => study(part)));
const notes = parts
  .map((part, index) => ({ part, note: answers[index] }))
  .filter(({ note }) => note !== null);
const missing = parts.filter((_, index) => answers[index] === null);
if (notes.length === 0) throw new Error('every part’s agent failed, so there is nothing to merge');

phase('Synthesize');
const answer = await synthesize().catch(() => null);

const report = [
  answer ?? 'The notes are not merged, because that agent failed.',
  ...(answer === null ? notes.map(({ part, note }) => `## ${part}\n${note}`) : []),
  ...missing.map((part) => `Not studied, because its agent failed: ${part}`),
];
return { answer, notes, missing, report: report.join('\n\n') };

async function split() {
  phase('Split');
  const prompt =
    `Divide this question into at most ${MOST_PLANNED_PARTS} parts that can be studied independently and together cover it. ` +
    `Look at the project first, and use as few parts as will do. Do not answer it.\n\nQuestion: ${question}`;
  const plan = await agent(prompt, { label: 'plan', schema: PLAN, allow: [] });
  if (plan === null) throw new Error('the agent that splits the question failed');
  return plan.parts;
}

function study(part) {
  const prompt =
    'Study one part of a larger question. Others have the rest. Give the facts, each with its source, such as a ' +
    `file and line, and say what you could not establish.\n\nQuestion: ${question}\n\nYour part: ${part}`;
  return agent(prompt, { label: part, allow: ['web'] });
}

function synthesize() {
  const prompt = [
    'Answer the question from these notes. Lead with the answer, keep the sources, and say where notes disagree.',
    `Question: ${question}`,
    ...notes.map(({ part, note }) => `<note part=${JSON.stringify(part)}>\n${note}\n</note>`),
    ...missing.map((part) => `Nobody studied this part, so do not guess at it: ${part}`),
  ];
  return agent(prompt.join('\n\n'), { label: 'synthesis', allow: [] });
}

function readArgs(given) {
  const {
    question: text,
    parts: list,
    ...unknown
  } = typeof given === 'string' ? { question: given } : (given ?? {});
  if (!isText(text) || Object.keys(unknown).length > 0)
    throw new Error('args must be the question, or { question, parts }');
  if (list !== undefined && !(Array.isArray(list) && list.length > 0 && list.every(isText)))
    throw new Error('args.parts must be an array of texts');
  return { question: text, parts: list };
}

function isText(value) {
  return typeof value === 'string' && value.trim() !== '';
}
