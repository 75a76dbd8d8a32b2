import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cleanEnvironment,
  specDojoProject,
  tempFolder,
  tempRepository,
  type CliResult,
  type FileTree,
} from '@tasuki/test-kit';
import { expect } from 'vitest';
import { killSwitch } from '../crash/harness.ts';
import { script } from '../workflows/project.ts';
import { copyToOwnDisk, TOOLS, type Disk, type Fault } from './disk.ts';

export interface DiskScene {
  /** Gives a new repository, whose agents note their ends in `$FINISHED`. */
  project(): string;
  args: string[];
  /** The command that goes on, once the disk is mended. */
  resume(disk: Disk): Promise<string[]>;
  /** What the agents must have finished, each once. */
  finished: string[];
  check(disk: Disk, result: CliResult): void;
}

/** Several pages long, so that a write can be cut midway. */
const LONG = 'yes 0123456789abcde | head -n 700';
const LONG_TEXT = '0123456789abcde\n'.repeat(700).trimEnd();

/** It notes its end beside the disk, and fails like any program if it cannot write its files. */
const AGENT = `#!/bin/sh
set -e
prompt=$(cat)
if [ -n "$TASUKI_TASK_ID" ]; then ${LONG} >>old.txt; ${LONG} >"$TASUKI_TASK_ID.txt"; fi
${LONG}
echo "\${TASUKI_TASK_ID:-$prompt}" >>"$FINISHED"
`;

export const workflowScene: DiskScene = {
  project: () =>
    nativeProject({
      'main.js': script(`const first = await agent('a');
const rest = await parallel(['b', 'c', 'd'].map((prompt) => () => agent(prompt)));
return [first, ...rest, await agent('e')].map((answer) => answer.length);`),
    }),
  args: ['workflow', 'run', 'main.js', '--json'],
  resume: async (disk) => {
    const [run] = JSON.parse((await disk.tasuki(['runs', 'list', '--json'])).stdout).runs;
    return run ? ['workflow', 'resume', run.runId, '--json'] : workflowScene.args;
  },
  finished: ['a', 'b', 'c', 'd', 'e'],
  check: (_, { stdout }) => expect(JSON.parse(stdout).result).toEqual(Array(5).fill(LONG_TEXT.length)),
};

export const taskScene: DiskScene = {
  project: () =>
    nativeProject({ '.tasuki/tasks.yaml': 'tasks: [{ id: one, prompt: Do it }]', 'old.txt': 'old\n' }),
  args: ['exec', 'run', '--auto', '--loop', '--no-base-check'],
  resume: async () => taskScene.args,
  finished: ['one'],
  check: ({ sh }) => {
    expect(sh('git log --format="%(trailers:key=Tasuki-Task,valueonly)" main').trim()).toBe('one');
    expect(sh('cat one.txt')).toBe(LONG_TEXT);
    // An agent that the disk cut short runs again on its files, and adds to them.
    expect(sh('head -n 1 old.txt; tail -c 11200 old.txt')).toBe(`old\n${LONG_TEXT}`);
    expectTidy(sh);
  },
};

const ACCOUNT = { target_coverage: [{ target: 'shop:faq', status: 'changed', path: 'docs/faq.md' }] };

/** Its records are tracked, so they are written in the user's checkout and land with the work. */
export const specDojoScene: DiskScene = {
  project: () =>
    specDojoProject({
      agent: `grep -q Written "$document" || exit 1
echo '<specdojo_executor_evidence>${JSON.stringify(ACCOUNT)}</specdojo_executor_evidence>'
echo "$name" >>"$FINISHED"`,
      phase: { agent_pipeline: { stages: [{ stage_role: 'executor' }, { stage_role: 'reporter' }] } },
      project: { run: { worktree_base: '../worktrees' } },
    }),
  args: ['exec', 'run', '--auto'],
  resume: async () => specDojoScene.args,
  finished: ['maker'],
  check: ({ sh }) => {
    expect(sh('git log --first-parent --format=%s')).toBe('exec(T-WEB-faq-010): Write\nStart');
    expect(sh('cat execution/exec/results/*')).toContain('status: complete');
    expectTidy(sh);
  },
};

function nativeProject(files: FileTree): string {
  const agents = { bot: { command: join(tempFolder({ 'agent.sh': AGENT }), 'agent.sh') } };
  const checks = { test: `${LONG} >scratch && rm scratch` };
  return tempRepository({ ...files, '.tasuki/config.yaml': JSON.stringify({ agents, checks }) });
}

function expectTidy(sh: Disk['sh']): void {
  expect(sh('git status --porcelain; find .git -name "*.lock"; git fsck --no-dangling 2>&1')).toBe('');
  expect(sh('git branch --format="%(refname)"; git worktree list | wc -l')).toBe('refs/heads/main\n1');
}

/**
 * Has the fault strike at a point of the scene's run, mends it, and goes on. Gives the point and
 * what the struck run said, or nothing if the run has no such point.
 */
export async function strikeAndResume(scene: DiskScene, fault: Fault, at: number | string) {
  const log = join(tempFolder({ finished: '' }), 'finished');
  const disk = await copyToOwnDisk(scene.project(), cleanEnvironment({ FINISHED: log }));
  const { env, firedAt } = killSwitch(at);
  const strike = `PATH='${TOOLS.PATH}'; cd '${disk.cwd}'; ${fault.strike}`;

  const struck = await disk.tasuki(scene.args, { ...env, CRASH_WITH: strike });
  const point = firedAt();
  if (point === undefined) return undefined;
  const story = `Struck at point ${at}, ${point}\n${struck.stdout}${struck.stderr}`;
  try {
    expect(struck.stderr).not.toMatch(/This is a bug|^\s+at /m);
    if (struck.code === 0) scene.check(disk, struck);
    else
      expect([struck.code, struck.stdout + struck.stderr]).toEqual([
        1,
        expect.stringContaining('Free some disk space'),
      ]);

    disk.sh(fault.mend);
    const resumed = await disk.tasuki(await scene.resume(disk));
    expect(resumed.code, `Then:\n${resumed.stdout}${resumed.stderr}`).toBe(0);
    scene.check(disk, resumed);
  } catch (error) {
    if (error instanceof Error) error.message = `${story}\n${error.message}`;
    throw error;
  } finally {
    await disk.remove();
  }
  return {
    story,
    code: struck.code,
    finished: readFileSync(log, 'utf8').split('\n').filter(Boolean).toSorted(),
  };
}
