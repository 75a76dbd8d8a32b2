export const meta = {
  name: 'loop-until-done',
  description: 'Search in rounds until nothing new turns up, within a hard budget',
  whenToUse:
    'To find all of something when nobody knows how many there are. args is what to find, or ' +
    '{ goal, maxRounds, maxTokens }.',
  phases: [{ title: 'Search', detail: 'Each round is told what the earlier ones found' }],
  resultText: 'report',
};

/** One empty round can be bad luck. */
const QUIET_ROUNDS = 2;
const MOST_FAILURES_IN_A_ROW = 2;

const FINDS = {
  type: 'object',
  required: ['items'],
  properties: {
    items: {
      type: 'array',
      items: {
        type: 'object',
        required: ['key', 'detail'],
        properties: {
          key: { type: 'string', description: 'What tells it from the others, such as file:line' },
          detail: { type: 'string' },
        },
      },
    },
  },
};

const ENDINGS = {
  done: `Done: ${QUIET_ROUNDS} rounds found nothing new.`,
  rounds: 'Not done: the most rounds were reached. Resume with a higher maxRounds.',
  budget: 'Not done: the budget is spent. Resume with a higher maxTokens or --budget.',
  failures: `Not done: ${MOST_FAILURES_IN_A_ROW} rounds in a row failed. Resume to try them again.`,
};

const { goal, maxRounds, maxTokens } = readArgs(args);
const found = new Map();
const spentBefore = budget.spent();
const count = { rounds: 0, lost: 0, lostInARow: 0, quiet: 0 };

phase('Search');
while (reasonToStop() === undefined) {
  count.rounds++;
  const finds = await search().catch(() => null);
  // A round that failed has not shown that nothing is left, so it never counts as quiet.
  if (finds === null) {
    count.lost++;
    count.lostInARow++;
    continue;
  }
  const known = found.size;
  for (const item of finds.items) if (!found.has(item.key.trim())) found.set(item.key.trim(), item);
  count.lostInARow = 0;
  count.quiet = found.size === known ? count.quiet + 1 : 0;
  log(`round ${count.rounds}: ${found.size - known} new`);
}

const stoppedBy = reasonToStop() ?? 'done';
const items = [...found.values()];
const report = [
  ...items.map(({ key, detail }) => `${key}: ${detail}`),
  `Found: ${items.length}. Rounds: ${count.rounds}, of which ${count.lost} failed. ${ENDINGS[stoppedBy]}`,
];
return {
  items,
  done: stoppedBy === 'done',
  stoppedBy,
  rounds: count.rounds,
  lostRounds: count.lost,
  report: report.join('\n'),
};

/** The script decides when to stop, and no agent does. */
function reasonToStop() {
  if (count.quiet >= QUIET_ROUNDS) return 'done';
  if (budget.remaining() === 0 || budget.spent() - spentBefore >= maxTokens) return 'budget';
  if (count.lostInARow >= MOST_FAILURES_IN_A_ROW) return 'failures';
  return count.rounds >= maxRounds ? 'rounds' : undefined;
}

function search() {
  const prompt = [
    `Find what is asked for. Give only what you have checked. An empty list is a good answer when nothing is left.\n\nGoal: ${goal}`,
    found.size > 0 &&
      `These are known, so leave them out and look elsewhere:\n${[...found.keys()].join('\n')}`,
    count.quiet > 0 && 'The last search found nothing new. Try another way of searching.',
  ];
  return agent(prompt.filter(Boolean).join('\n\n'), {
    label: `round ${count.rounds}`,
    schema: FINDS,
    allow: ['web'],
  });
}

function readArgs(given) {
  const read = { maxRounds: 8, maxTokens: 100_000, ...(typeof given === 'string' ? { goal: given } : given) };
  if (typeof read.goal !== 'string' || read.goal.trim() === '' || Object.keys(read).length > 3)
    throw new Error('args must be what to find, or { goal, maxRounds, maxTokens }');
  if (![read.maxRounds, read.maxTokens].every((limit) => Number.isInteger(limit) && limit > 0))
    throw new Error('args.maxRounds and args.maxTokens must be whole numbers, 1 or more');
  return read;
}
