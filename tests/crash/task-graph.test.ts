import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TaskFolder } from '@tasuki/run-store';
import {
  cleanEnvironment,
  git,
  runCli,
  tempFolder,
  tempRepository,
  worktreesDir,
  writeFiles,
} from '@tasuki/test-kit';
import { expect } from 'vitest';
import { addPointsInsideGit, crashPoint, leftovers, sweepCrashPoints, type Scene } from './harness.ts';

// Task `flawed` fails its check until it is shown the check's output.
const AGENT = `#!/bin/sh
kind=first
grep -q 'found a flaw' && kind=repair
echo "$TASUKI_TASK_ID $kind" >>"$AGENT_LOG"
echo half >"$TASUKI_TASK_ID.txt"
${crashPoint('the agent')}
if [ "$TASUKI_TASK_ID $kind" = 'flawed first' ]; then echo FLAW; else echo good; fi >"$TASUKI_TASK_ID.txt"
`;

const FILES = {
  'agent.sh': AGENT,
  'check.sh': `#!/bin/sh\n${crashPoint('a check')}\nif grep -qE 'FLAW|half' ./*.txt; then echo 'found a flaw'; exit 1; fi\n`,
  'setup.sh': `#!/bin/sh\n${crashPoint('the set-up')}\n`,
  '.tasuki/config.yaml':
    'agents: { bot: { command: ./agent.sh } }\nchecks: { test: ./check.sh }\nworktree: { setup: ./setup.sh }\n',
  'notes.txt': 'notes\n',
};

sweepCrashPoints('a chain with a repair survives a kill at any point', () =>
  scene({ plain: [], flawed: ['plain'] }, []),
);

sweepCrashPoints('parallel tasks, whose target moves, survive a kill at any point', () =>
  scene({ left: [], right: [] }, ['--parallel', '2', '--no-base-check']),
);

function scene(needs: Record<string, string[]>, flags: string[]): Scene {
  const ids = Object.keys(needs);
  const tasks = ids.map((id) => ({ id, prompt: `Write ${id}.txt`, needs: needs[id] }));
  const repository = tempRepository({ ...FILES, '.tasuki/tasks.yaml': JSON.stringify({ tasks }) });
  writeFiles(repository, { 'notes.txt': 'my unsaved notes\n', 'draft.md': 'mine\n' });
  addPointsInsideGit(repository);
  const log = join(tempFolder({ log: '' }), 'log');
  const env = cleanEnvironment({ AGENT_LOG: log });
  const args = ['exec', 'run', '--auto', '--loop', ...flags];
  const runsDir = join(repository, '.tasuki/runs');

  const recover = async () => {
    const paidFor = ids.flatMap((id) => recordedExits(runsDir, id));
    const result = await runCli(args, { cwd: repository, env: { ...env, AGENT_LOG: `${log}.again` } });
    expect(result.code, result.stdout + result.stderr).toBe(0);

    const ranAgain = existsSync(`${log}.again`) ? readFileSync(`${log}.again`, 'utf8').split('\n') : [];
    expect(ranAgain.filter((run) => paidFor.includes(run))).toEqual([]);
    const landed = git(repository, 'log', '--format=%(trailers:key=Tasuki-Task,valueonly)')
      .split(/\s+/)
      .filter(Boolean);
    expect(landed.toSorted()).toEqual(ids.toSorted());
    for (const id of ids) expect(readFileSync(join(repository, `${id}.txt`), 'utf8')).toBe('good\n');
    expect(git(repository, 'status', '--porcelain')).toBe(' M notes.txt\n?? draft.md');
    expect(readFileSync(join(repository, 'notes.txt'), 'utf8')).toBe('my unsaved notes\n');
    expect(leftovers(repository)).toEqual([]);
    expect(readdirSync(worktreesDir(env))).toEqual([expect.stringMatching(/^_warm-/)]);
  };
  return { repository, env, args, recover };
}

/** As the agent logs them. */
function recordedExits(runsDir: string, id: string): string[] {
  const checkpoint = new TaskFolder(runsDir, id).readCheckpoint();
  if (checkpoint?.stages.executor.status !== 'succeeded') return [];
  return checkpoint.repairs.used > 0 ? [`${id} first`, `${id} repair`] : [`${id} first`];
}
