import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TaskFolder } from '@tasuki/run-store';
import { git, runCli, writeFiles } from '@tasuki/test-kit';
import { expect } from 'vitest';
import { ID, nativeItems, specDojoItems } from '../characterization/register-project.ts';
import { addPointsInsideGit, crashPoint, leftovers, sweepCrashPoints, type Scene } from './harness.ts';

type Items = Awaited<ReturnType<typeof nativeItems>>;

sweepCrashPoints('a SpecDojo item survives a kill at any point', async () =>
  scene(await specDojoItems(), ['--worktree', '--executor-by', 'maker', '--reporter-by', 'scribe'], ''),
);

sweepCrashPoints('a native item survives a kill at any point', async () =>
  scene(await nativeItems(), ['--by', 'maker', '--no-base-check'], '?? .tasuki/register/\n'),
);

sweepCrashPoints('an item that is run and committed in place survives a kill at any point', async () =>
  scene(await nativeItems(), ['--by', 'maker', '--in-place', '--register-commit'], ''),
);

/** `untracked`: what git may still list afterwards, besides the user's own file. */
function scene(project: Items, flags: string[], untracked: string): Scene {
  const { root: repository, env, register } = project;
  writeFiles(repository, { 'draft.md': 'mine\n' });
  addPointsInsideGit(repository);
  project.order('maker', `echo half >docs/${ID}.md\n${crashPoint('the agent')}\necho good >docs/${ID}.md`);
  const args = ['exec', 'run', '--register', ID, ...flags];
  const commitsBefore = project.subjects().length;

  const recover = async () => {
    const isPaidFor = TaskFolder.list(register.project.runsDir).some(
      (folder) => folder.readCheckpoint()?.stages.executor.status === 'succeeded',
    );
    project.calls();
    const result = await runCli(args, { cwd: repository, env });
    expect(result.code, result.stdout + result.stderr).toBe(0);

    if (isPaidFor) expect(project.calls()).not.toContain(`maker ${ID}`);
    expect(project.subjects().slice(0, -commitsBefore)).toEqual([`exec(register ${ID}): Write it`]);
    expect(readFileSync(join(repository, `docs/${ID}.md`), 'utf8')).toBe('good\n');
    expect((await project.item()).status).toBe('review');
    expect((await register.build()).problems).toEqual([]);
    expect(git(repository, 'status', '--porcelain')).toBe(`${untracked}?? draft.md`);
    expect(leftovers(repository)).toEqual([]);
  };
  return { repository, env, args, recover };
}
