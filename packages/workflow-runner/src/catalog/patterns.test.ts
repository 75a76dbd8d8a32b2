import { readdirSync } from 'node:fs';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { Workbench } from '../../test/workbench.ts';
import { simulateWorkflow, type SimulationOptions } from '../index.ts';

async function simulate(name: string, args: SimulationOptions['args'], agent?: SimulationOptions['agent']) {
  const cwd = tempFolder();
  const simulation = await simulateWorkflow({ name }, { args, agent, cwd, env: cleanEnvironment() });
  expect(readdirSync(cwd)).toEqual([]);
  return simulation;
}

const between = (tag: string, prompt: string) =>
  new RegExp(`<${tag}>\n(.*)\n</${tag}>`).exec(prompt)?.[1] ?? '';

test.for([
  ['classify-and-act', undefined, 'must hold the items'],
  ['classify-and-act', { items: ['a'], routes: { only: 'one' } }, 'two or more categories'],
  ['fanout-and-synthesize', undefined, 'must be the question'],
  ['adversarial-verification', undefined, 'must hold the claims'],
  ['generate-and-filter', undefined, 'must be the brief'],
  ['tournament', undefined, 'must be the goal'],
  ['loop-until-done', undefined, 'must be what to find'],
  ['loop-until-done', { goal: 'x', maxRound: 2 }, 'must be what to find'],
  ['fix-findings', { severity: 'dire' }, 'severity must be one of'],
] as const)('%s refuses the args %j before any call', async ([name, args, message]) => {
  const { status, problem } = await simulate(name, args as SimulationOptions['args']);
  expect([status, problem?.message]).toEqual(['failed', expect.stringContaining(message)]);
});

test('classify-and-act routes each item, and names those that it lost', async () => {
  const items = 'bug crash\nquestion why\nother spam\nlost one\nfeature fails';
  const { status, result, resultText } = await simulate('classify-and-act', items, (prompt, { schema }) => {
    const [category = '', rest] = between('item', prompt).split(' ');
    if (schema) return category === 'lost' ? null : { category, reason: 'r' };
    return rest === 'fails' ? null : prompt.slice(0, 9);
  });

  expect(status).toBe('completed_with_failures');
  expect(result).toMatchObject({
    lost: 2,
    results: [
      { status: 'handled', category: 'bug', answer: 'Find its ' },
      { status: 'handled', category: 'question', answer: 'Answer it' },
      { status: 'skipped' },
      { status: 'unclassified', item: 'lost one' },
      { status: 'unhandled', category: 'feature' },
    ],
  });
  expect(resultText).toContain('3 of 5 items were dealt with.');
});

describe('fanout-and-synthesize', () => {
  test('tells the synthesis, and the reader, which part is missing', async () => {
    const { result, resultText } = await simulate('fanout-and-synthesize', 'How?', (prompt, { label }) => {
      if (label === 'plan') return { parts: ['a', 'b', 'c'] };
      if (label !== 'synthesis') return label === 'b' ? null : `note ${label}`;
      expect(prompt).toMatch(/note a[^]*note c[^]*do not guess at it: b$/);
      return 'So.';
    });
    expect(result).toMatchObject({ answer: 'So.', missing: ['b'] });
    expect(resultText).toBe('So.\n\nNot studied, because its agent failed: b');
  });

  test('keeps the notes when the synthesis fails, and fails when there are none', async () => {
    const args = { question: 'How?', parts: ['a'] };
    const unmerged = await simulate('fanout-and-synthesize', args, (_, { label }) =>
      label === 'a' ? 'A.' : null,
    );
    expect(unmerged.resultText).toMatch(/not merged[^]*## a\nA\./);
    expect((await simulate('fanout-and-synthesize', args, () => null)).status).toBe('failed');
  });
});

test('adversarial-verification needs two votes either way, and a lost sceptic is no vote', async () => {
  const { result } = await simulate(
    'adversarial-verification',
    'yyn\nynn\nyy-\ny--\nyn-',
    (prompt, { label }) => {
      const vote = between('claim', prompt)[Number(label.at(-1)) - 1];
      return vote === '-' ? null : { holds: vote === 'y', evidence: 'e' };
    },
  );
  expect(result).toMatchObject({
    upheld: [{ claim: 'yyn' }, { claim: 'yy-', lost: 1 }],
    refuted: [{ claim: 'ynn' }],
    unverified: [{ claim: 'y--' }, { claim: 'yn-' }],
  });
});

test('generate-and-filter judges each distinct candidate once, and keeps the best acceptable ones', async () => {
  const batches = [['C', 'C++'], ['c.', 'Go', 'Rust'], null, ['Zig', ' go ']];
  const scores: Record<string, number> = { C: 5, 'C++': 6, Go: 8, Rust: 10 };
  const judged: string[] = [];
  const { result } = await simulate(
    'generate-and-filter',
    { brief: 'A language', keep: 2 },
    (_, { label, phase }) => {
      if (phase === 'Generate') {
        const candidates = batches.shift();
        return candidates ? { candidates } : null;
      }
      judged.push(label);
      const score = scores[label];
      return score ? { score, acceptable: label !== 'Rust', reason: 'r' } : null;
    },
  );
  expect(judged).toEqual(['C', 'C++', 'Go', 'Rust', 'Zig']);
  expect(result).toMatchObject({
    kept: [{ candidate: 'Go' }, { candidate: 'C++' }],
    rejected: 1,
    unjudged: ['Zig'],
    lostGenerators: 1,
  });
});

describe('tournament', () => {
  const greater = (prompt: string) => ({
    better: between('A', prompt) > between('B', prompt) ? 'A' : 'B',
    reason: 'r',
  });

  test('finds the best of an odd field, with two judges for each match', async () => {
    let judges = 0;
    const args = { goal: 'The greatest', candidates: ['3', '1', '4', '2', '9'] };
    const { result, resultText } = await simulate(
      'tournament',
      args,
      (prompt) => (judges++, greater(prompt)),
    );
    expect(result).toMatchObject({ winner: '9', undecided: 0 });
    expect(judges).toBe(2 * 4);
    expect(resultText).toMatch(/^Winner: candidate 5/);
  });

  test('asks a third judge when the order decides', async () => {
    let judges = 0;
    const args = { goal: 'The greatest', candidates: ['9', '1'] };
    const { result } = await simulate('tournament', args, (prompt) =>
      ++judges < 3 ? { better: 'A', reason: 'first' } : greater(prompt),
    );
    expect([result, judges]).toMatchObject([{ winner: '9' }, 3]);
  });

  test('calls the winner provisional when entrants or judges failed', async () => {
    const entries = ['1', null, '2', null];
    const { result, resultText } = await simulate('tournament', 'The greatest', (_, { phase }) =>
      phase === 'Enter' ? (entries.shift() ?? null) : null,
    );
    expect(result).toMatchObject({ undecided: 1, lostEntrants: 2 });
    expect(resultText).toMatch(/^Provisional winner[^]*undecided, because judges failed/);
  });
});

describe('loop-until-done', () => {
  const finds = (...keys: string[]) => ({ items: keys.map((key) => ({ key, detail: 'd' })) });

  test('stops after two rounds with nothing new, and a failed round is not one of them', async () => {
    const rounds = [finds('a'), finds('a'), null, finds('b'), finds('a', 'b'), finds()];
    const { result } = await simulate('loop-until-done', 'All', () => rounds.shift() ?? null);
    expect(result).toMatchObject({ ...finds('a', 'b'), done: true, rounds: 6, lostRounds: 1 });
  });

  test('does not call it done when the agents keep failing', async () => {
    const { result } = await simulate('loop-until-done', 'All', () => null);
    expect(result).toMatchObject({ done: false, stoppedBy: 'failures', rounds: 2 });
  });

  test('stops at each of its limits with what it has, and goes on when the limit is raised', async () => {
    const bench = new Workbench(({ prompt }) => ({ status: 'answered', value: finds(`k${prompt.length}`) }));
    const first = await bench.run({ name: 'loop-until-done' }, { args: { goal: 'All', maxTokens: 25 } });
    expect(first.result).toMatchObject({ stoppedBy: 'budget', rounds: 3 });
    const second = await bench.resume({ args: { goal: 'All', maxRounds: 5 }, budget: 40 });
    expect(second).toMatchObject({
      result: { stoppedBy: 'budget', rounds: 4 },
      calls: { cached: 3, live: 1 },
    });
    const third = await bench.resume({ budget: 1000 });
    expect(third.result).toMatchObject({ stoppedBy: 'rounds', rounds: 5, done: false });
  });
});
