import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import { cleanEnvironment, git, runCli, specDojoProject, tempFolder } from '@tasuki/test-kit';
import { expect } from 'vitest';
import { addPointsInsideGit, crashPoint, leftovers, sweepCrashPoints } from './harness.ts';

const TASK = 'T-WEB-faq-010';

sweepCrashPoints('a task whose events land with it survives a kill at any point', () => {
  const repository = specDojoProject({ agent: crashPoint('the agent') });
  addPointsInsideGit(repository);
  const env = cleanEnvironment();
  const args = ['exec', 'run', '--auto', '--no-base-check'];

  const recover = async () => {
    const checkpoint = new TaskFolder(join(repository, '.tasuki/runs'), taskKey(TASK)).readCheckpoint();
    const log = join(tempFolder({ log: '' }), 'log');
    const result = await runCli(args, { cwd: repository, env: { ...env, AGENT_LOG: log } });
    expect(result.code, result.stdout + result.stderr).toBe(0);

    if (checkpoint?.stages.executor.status === 'succeeded') expect(readFileSync(log, 'utf8')).toBe('');
    expect(git(repository, 'log', '--first-parent', '--format=%s')).toBe(`exec(${TASK}): Write\nStart`);
    expect(
      git(repository, 'ls-files', 'execution/exec/events')
        .match(/claim|complete/g)
        ?.toSorted(),
    ).toEqual(['claim', 'complete']);
    expect(git(repository, 'show', 'HEAD:docs/faq.md')).toContain('Written by solo');
    expect(git(repository, 'status', '--porcelain')).toBe('');
    expect(leftovers(repository)).toEqual([]);
  };
  return { repository, env, args, recover };
});
