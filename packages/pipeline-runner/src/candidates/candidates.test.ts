import type { AgentCall, PipelineSettings, Task } from '@tasuki/run-contracts';
import { listTaskRuns } from '@tasuki/run-store';
import { expect, test } from 'vitest';
import { answer, checks, crash, limit, testProject, type Act } from '../../test/project.ts';
import { approveWork } from '../index.ts';
import { readPick } from './read-pick.ts';

const review = { agents: [{ name: 'critic', backend: 'command' }], rounds: 0 };

/** Acts are found by who is called: `maker2`, `critic2`, or `critic` for the pick. Each is taken at most once. */
function contest(settings: Partial<PipelineSettings> = {}) {
  const p = testProject({ checks: checks('test ! -f bad'), ...settings });
  const run = (acts: Record<string, Act>, fields: Partial<Task> = {}) => {
    const act = ({ candidates, env }: AgentCall): Act => {
      const who = `${candidates[0]!.name}${env!.TASUKI_ATTEMPT ?? ''}`;
      const { [who]: own, ...rest } = acts;
      acts = rest;
      if (!own) throw new Error(`${who} was not to be called`);
      return own;
    };
    return p.run(
      Array.from({ length: 20 }, () => act),
      { attempts: 2, ...fields },
    );
  };
  const kept = () =>
    p.git('for-each-ref', '--format=%(refname)', 'refs/tasuki/kept').split('\n').filter(Boolean);
  return { ...p, run, kept };
}

test('the makers work side by side, the reviewer picks among those that pass, and the others are kept', async () => {
  const p = contest({ review });
  let allBegan = () => {};
  const all = new Promise<void>((resolve) => (allBegan = resolve));
  const slots = new Set<string>();
  const make =
    (script: string) =>
    async ({ env }: AgentCall) => {
      if (slots.add(env!.TASUKI_SLOT!).size === 4) allBegan();
      await all;
      return script;
    };
  const outcome = await p.run(
    {
      maker1: make('echo one >b.txt; echo ACCOUNT'),
      maker2: make('touch bad'),
      maker3: make('echo three >b.txt'),
      maker4: make('echo half >b.txt; echo "blocked: no idea"'),
      critic1: answer('PASS'),
      critic3: answer('PASS'),
      critic: answer('The third is tidier.\nPICK: 3'),
    },
    { attempts: 4 },
  );

  expect(outcome).toMatchObject({
    status: 'done',
    checked: true,
    usage: { inputTokens: 70 },
    review: { agent: 'critic' },
    attempts: {
      picked: 3,
      others: [
        { number: 1 },
        { reason: expect.stringContaining('c1') },
        { reason: 'the executor gave up: no idea' },
      ],
    },
  });
  const refs = outcome.status === 'done' ? outcome.attempts!.others.map(({ kept }) => kept!) : [];
  expect(p.kept().toSorted()).toEqual(refs.toSorted());
  expect(['b.txt', 'bad', 'b.txt'].map((file, n) => p.git('show', `${refs[n]}:${file}`))).toEqual([
    'one',
    '',
    'half',
  ]);
  expect([p.read('b.txt'), p.landings(), p.strays()]).toEqual(['three\n', ['one'], []]);
  expect(p.calls.at(-1)!.prompt).toMatch(/# Attempt 1[^]*\+one[^]*# Attempt 3[^]*\+three/);
  expect(p.calls.at(-1)!.prompt).not.toMatch(/ACCOUNT|Attempt 2/);
  expect(listTaskRuns(p.runsDir)).toMatchObject([{ taskId: 'one', usage: { inputTokens: 70 } }]);
});

test('a resume pays no maker that has finished, passed or not, and after a failed pick only the reviewer', async () => {
  const p = contest({ review });
  const run = (acts: Record<string, Act>) => p.run(acts, { attempts: 3 });
  const first = { maker1: 'echo 1 >b.txt', critic1: answer('PASS'), maker2: 'touch bad', maker3: limit };
  expect(await run(first)).toMatchObject({ status: 'deferred', on: 'limit' });
  expect(await run({ maker3: 'echo 3 >b.txt', critic3: answer('PASS'), critic: crash })).toMatchObject({
    status: 'blocked',
    cause: 'review',
  });
  expect(await run({ critic: answer('{"pick":1}') })).toMatchObject({
    status: 'done',
    attempts: { picked: 1 },
  });
  expect(p.calls).toHaveLength(8);
});

test('if none passes, the task says why for each, and a resume gives each another try', async () => {
  const p = contest({ repairs: 0 });
  const blocked = await p.run({ maker1: 'touch bad', maker2: crash });
  expect(blocked).toMatchObject({
    status: 'blocked',
    reason: expect.stringMatching(
      /^none of its 2 attempts passed\nattempt 1, kept in refs\S+: .*c1.*\nattempt 2: the executor failed/,
    ),
  });
  expect(await p.run({ maker2: 'touch b.txt' })).toMatchObject({
    attempts: { picked: 2, why: 'only it passed' },
  });
  expect([p.landed(), p.kept().length]).toEqual([['a.txt', 'b.txt'], 1]);
});

test('without a reviewer the first that passes lands, and one executor mends its conflict', async () => {
  const p = contest({ repairs: 1 });
  const maker2 = () => (p.commit({ 'a.txt': 'theirs\n' }), 'echo 2 >a.txt');
  const outcome = await p.run({ maker1: 'echo 1 >a.txt', maker2, maker: 'echo both >a.txt' });
  expect(outcome).toMatchObject({ attempts: { picked: 1, why: expect.stringContaining('no reviewer') } });
  expect(p.read('a.txt')).toBe('both\n');
});

test('if the best lacks only an approval, the task is held with that work', async () => {
  const p = contest({ review });
  const acts = { maker1: 'touch bad', maker2: 'touch b.txt', critic2: answer('blocking: b.txt:1: empty') };
  expect(await p.run(acts)).toMatchObject({
    asks: 'approval',
    reason: expect.stringContaining('b.txt:1: empty'),
  });
  await approveWork(p.runsDir, 'one');
  expect(await p.run({})).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
});

test('a task that starts anew with one maker keeps what its candidates had made', async () => {
  const p = contest();
  await p.run({ maker1: 'touch bad', maker2: () => limit });
  expect(await p.run({ maker: 'touch b.txt' }, { hash: 'h2', attempts: 1 })).toMatchObject({
    status: 'done',
  });
  expect([p.kept().map((ref) => p.landed(ref)), p.strays()]).toEqual([[['a.txt', 'bad']], []]);
});

test.for([
  ['PICK: 2', 2],
  ['2', 2],
  ['Attempt 1\nis long.\n**Winner:** attempt 2', 2],
  ['{"pick": "2"}', 2],
  ['PICK: 7', undefined],
  ['+PICK: 2', undefined],
  ['VERDICT: pass', undefined],
] as const)('%j picks %s', ([text, pick]) => expect(readPick(text, [1, 2])).toBe(pick));
