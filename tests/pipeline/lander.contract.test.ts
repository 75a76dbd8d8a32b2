import { writeFiles } from '@tasuki/test-kit';
import { findLandedTasks } from '@tasuki/pipeline-runner';
import type { Lander } from '@tasuki/run-contracts';
import { describe, expect, test } from 'vitest';
import { LANDERS } from '../../packages/pipeline-runner/src/landers/lander-of.ts';
import { checks, testProject } from '../../packages/pipeline-runner/test/project.ts';

const own: Lander & { merges?: true } = { id: 'own', advance: async () => ({ kind: 'pass' }) };
const WORK = 'echo good >b.txt';

// The `pr` lander needs a forge. tests/forge holds it to the same promises.
describe.for([...LANDERS.filter(({ id }) => id !== 'pr'), own])('Lander: $id', ({ id, merges }) => {
  const project = () =>
    testProject({
      land: id,
      checks: checks('git write-tree >>$OUT/trees; grep -q good b.txt'),
      extensions: { landers: [own] },
    });
  const place = merges ? 'main' : 'tasuki/one';

  test('lands a tree that has passed the gates, though the target has moved', async () => {
    const p = project();
    const outcome = await p.run([() => (p.commit({ 'theirs.txt': '' }), WORK)]);
    expect(outcome).toMatchObject({ status: 'done', commit: p.git('rev-parse', place), checked: true });
    expect(p.noted('trees').at(-1)).toBe(p.git('rev-parse', `${place}^{tree}`));
    expect(p.landed().includes('b.txt')).toBe(merges === true);
    expect((await findLandedTasks(p.repo, p.env)).get('one')?.commit).toBe(p.git('rev-parse', place));
    expect((outcome as { branch?: string }).branch).toBe(merges ? undefined : place);
  });

  test('lands nothing that is no longer wanted, and later lands it without the agent', async () => {
    const p = project();
    expect(await p.run([WORK], {}, { mayLand: () => false })).toMatchObject({
      status: 'interrupted',
      stage: 'integrate',
    });
    expect(p.git('log', '--all', '--grep=Tasuki-Task')).toBe('');
    expect(await p.run([])).toMatchObject({ status: 'done' });
    expect(p.git('show', `${place}:b.txt`)).toBe('good');
  });

  test('does not land an edit by hand that fails the gates', async () => {
    const p = project();
    await p.run([WORK], {}, { mayLand: () => false });
    writeFiles(p.worktree(), { 'b.txt': 'bad\n' });
    expect(await p.run([])).toMatchObject({ status: 'blocked', stage: 'integrate', cause: 'checks' });
    expect(p.landed()).toEqual(['a.txt']);
  });

  test('lands once, however often it is asked', async () => {
    const p = project();
    const { commit } = (await p.run([WORK])) as { commit: string };
    const refs = p.git('show-ref');
    expect(await p.run([])).toMatchObject({ status: 'done', commit });
    expect(p.git('show-ref')).toBe(refs);
  });
});
