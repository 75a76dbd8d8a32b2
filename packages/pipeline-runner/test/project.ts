import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentCall, AgentResult, PipelineSettings, RunEvent, Task } from '@tasuki/run-contracts';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import {
  cleanEnvironment,
  commitAll,
  git,
  tempFolder,
  tempRepository,
  writeFiles,
  type FileTree,
} from '@tasuki/test-kit';
import { openPipeline, type TaskRunOptions } from '../src/index.ts';

/** A shell script to run in the worktree, whose output is the answer; an outcome; or a function that gives one. */
export type Act = string | AgentResult | ((call: AgentCall) => Act | Promise<Act>);

export const reporters = [{ name: 'scribe', backend: 'command' as const }];
export const report = {
  schema_version: 1,
  mode: 'edit',
  summary: ['Wrote it.'],
  changed_files: [],
  handoff: [],
  approach: 'Plainly.',
};
export const answer = (value: unknown): AgentResult => ({
  status: 'answered',
  value: typeof value === 'string' ? value : JSON.stringify(value),
});
export const crash: AgentResult = { status: 'failed', kind: 'crashed', message: 'exited with code 1' };
export const limit: AgentResult = {
  status: 'limited',
  provider: 'acme',
  message: 'usage limit',
  resetsAt: 5,
};
/** Shell code by which an agent has its task stop once, before the commit: it adds a hook that cannot run. */
export const stopBeforeCommit = (repo: string): string => {
  const hook = `${repo}/.git/hooks/pre-commit`;
  return `mkdir -p ${repo}/.git/hooks; printf '#!/bin/sh\\nrm ${hook}; exit 127' > ${hook}; chmod +x ${hook}`;
};
export const checks = (...commands: string[]) =>
  commands.map((command, n) => ({ id: `c${n + 1}`, command, timeoutMs: 60_000 }));

/** A real repository with a pipeline whose agents follow a script. */
export function testProject(overrides: Partial<PipelineSettings> = {}, files: FileTree = { 'a.txt': 'a\n' }) {
  const repo = tempRepository(files);
  const runsDir = join(repo, '.tasuki/runs');
  const env = cleanEnvironment({ OUT: tempFolder() });
  const settings: PipelineSettings = {
    checks: [],
    worktree: { baseDir: tempFolder(), copy: [] },
    repairs: 0,
    land: 'merge',
    protect: ['.tasuki/', '.github/workflows/**'],
    agentMayCommit: true,
    coverageOnResume: false,
    reportFailedChecks: false,
    ...overrides,
  };
  const events: RunEvent[] = [];
  const calls: AgentCall[] = [];
  const scripts = new Map<string, Act[]>();
  const sh = (script: string, cwd = repo) =>
    execFileSync('/bin/sh', ['-ec', script], { cwd, env, encoding: 'utf8', stdio: 'pipe' });

  async function perform(act: Act | undefined, call: AgentCall): Promise<AgentResult> {
    if (act === undefined) throw new Error('An agent was called that should not have been');
    if (typeof act === 'function') return perform(await act(call), call);
    return typeof act === 'string' ? answer(sh(act, call.cwd)) : act;
  }

  const open = (extraEnv = {}) =>
    openPipeline({
      checkout: repo,
      runsDir,
      settings,
      env: { ...env, ...extraEnv },
      onEvent: (event) => events.push(event),
      runAgent: async (call) => {
        calls.push(call);
        const result = await perform(scripts.get(call.env!.TASUKI_TASK_ID!)?.shift(), call);
        return {
          ...result,
          agent: call.candidates[0]!.name,
          launches: 1,
          usage: { inputTokens: 10, outputTokens: 1, costUsd: 0 },
        };
      },
    });

  /** A task whose agents do these acts in turn. One call more than that blocks it. */
  function task(acts: Act[], fields: Partial<Task> = {}): Task {
    const { id = 'one' } = fields;
    scripts.set(id, [...acts]);
    const executors = [{ name: 'maker', backend: 'command' as const }];
    return {
      id,
      title: `Do ${id}`,
      prompt: `Please do ${id}.`,
      hash: 'h1',
      executors,
      reporters: [],
      allow: [],
      ...fields,
    };
  }

  return {
    repo,
    runsDir,
    env,
    settings,
    events,
    calls,
    sh,
    open,
    task,
    /** One attempt by a new runner. */
    run: async (acts: Act[], fields: Partial<Task> = {}, options: TaskRunOptions = {}) =>
      (await open()).run(task(acts, fields), options),
    git: (...args: string[]) => git(repo, ...args),
    commit(changed: FileTree) {
      writeFiles(repo, changed);
      commitAll(repo, 'By the user');
    },
    folder: (id = 'one') => new TaskFolder(runsDir, taskKey(id)),
    worktree: (id = 'one') => join(settings.worktree.baseDir, taskKey(id)),
    read: (path: string) => readFileSync(join(repo, path), 'utf8'),
    /** The lines that commands have appended to `$OUT/NAME`. */
    noted: (name: string) =>
      existsSync(join(env.OUT!, name)) ? readFileSync(join(env.OUT!, name), 'utf8').trim().split('\n') : [],
    landed: (branch = 'main') => git(repo, 'ls-tree', '-r', '--name-only', branch).split('\n'),
    landings: () =>
      git(repo, 'log', 'main', '--format=%(trailers:key=Tasuki-Task,valueonly)').split('\n').filter(Boolean),
    /** The stages started since this was last called. */
    takeStages: () =>
      events.splice(0).flatMap((event) => (event.type === 'stage_started' ? event.stage : [])),
    notices: () => events.flatMap((event) => (event.type === 'notice' ? event.message : [])).join('\n'),
    /** Worktrees, branches and git locks that are left over. */
    strays: () => [
      ...(existsSync(settings.worktree.baseDir) ? readdirSync(settings.worktree.baseDir) : []).filter(
        (name) => !name.startsWith('_warm-'),
      ),
      ...readdirSync(join(repo, '.git'), { recursive: true, encoding: 'utf8' }).filter((path) =>
        /\.lock$|^worktrees\//.test(path),
      ),
      ...git(repo, 'branch', '--list', 'tasuki/*').split('\n').filter(Boolean),
    ],
    /** Puts a shell script in front of git. It finds the real one in `$GIT`. */
    wrapGit(script: string) {
      const real = readlinkSync(join(env.PATH!, 'git'));
      rmSync(join(env.PATH!, 'git'));
      writeFiles(env.PATH!, { git: `#!/bin/sh\nGIT=${real}\n${script}\nexec $GIT "$@"\n` });
    },
  };
}
