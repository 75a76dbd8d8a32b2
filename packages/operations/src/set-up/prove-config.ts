import { RunSupervisor, type BaseCheck, type RunOptions } from '@tasuki/pipeline-runner';
import { listDirtyPaths, listPaths, pathMatcher } from '@tasuki/repo-integration';
import { describeProblem, isTasukiError } from '@tasuki/run-contracts';
import { missingProgram, type Project } from '@tasuki/run-options';
import { moveRunData } from '@tasuki/run-system';
import { openProject } from '../project/open-project.ts';
import type { Place } from '../project/options.ts';
import type { ConfigPlan } from './starter-config.ts';

export interface Proof {
  /** `not-run`: the repository is not ready for it, or it was cancelled. */
  status: 'passed' | 'failed' | 'not-run';
  message: string;
  /** What to change. */
  hint?: string;
  /** The failing lines of the log. */
  output?: string;
  logPath?: string;
}

type Needs = Pick<ConfigPlan, 'programs' | 'manifests'>;
type Supervision = Pick<RunOptions, 'signal' | 'onEvent' | 'commands'> & { onProof?: () => void };

/** The first that fits a failure's reason or output. */
const HINTS: [sign: RegExp, hint: string][] = [
  [
    /did not end within/,
    'If the command watches for changes, name one that ends. If it is only slow, write it as { command: …, timeout: 1h }.',
  ],
  [
    /\b(?:ENOTFOUND|EAI_AGAIN)\b|name resolution|resolve host|dns error|Could not (?:reach|transfer|fetch)|Failed to (?:fetch|establish)|no such host|UnknownHost|from versions: none/i,
    'It could not get a package from its registry. See to your network, and to the tool’s registry settings.',
  ],
  [
    /lock ?file.*(?:up.to.date|updated|modified|changes|frozen)|--locked was|are in sync|changed significantly since|missing go\.sum entry/i,
    'The lock file does not match its manifest. Install once by hand, and commit the lock file.',
  ],
  [/ensurepip is not/, 'Install Python’s venv module, which Debian and Ubuntu call python3-venv.'],
  [
    /(?:command|: [\w.-]+:) not found|JAVA_HOME/,
    'A program is missing. Install it, or have "worktree.setup" in the config do so.',
  ],
];
const OTHERWISE =
  'If the same passes in your checkout, it needs something that is not committed: name such files under "worktree.copy" in the config, or put a build step before the check. If it fails there too, mend the cause or change the command.';

/** Runs the config's set-up and checks as a run's base check does, which then need not repeat them. */
export async function proveConfig(
  { cwd, env }: Required<Place>,
  plan: ConfigPlan,
  supervision: Supervision,
): Promise<Proof | undefined> {
  try {
    await moveRunData(cwd);
    const project = await openProject(cwd, env, { oneOff: true });
    const { checks, worktree } = project.pipeline;
    if (checks.length === 0 && !worktree.setup) return undefined;
    // What was found says nothing of commands that the user has written.
    const isOurs = [...plan.checks.values()].every((found) =>
      checks.some(({ command }) => command === found),
    );
    const needs = isOurs ? plan : { programs: [], manifests: [] };
    return missingTool(project, needs) ?? (await tryBase(project, needs, supervision));
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    return {
      status: 'not-run',
      message: describeProblem({ message: error.message, location: error.location }),
      hint: error.hint,
    };
  }
}

function missingTool(project: Project, { programs }: Needs): Proof | undefined {
  const missing = programs.flatMap((program) => missingProgram(program, project)?.message ?? []);
  if (missing.length === 0) return undefined;
  return {
    status: 'failed',
    message: missing.join(', and '),
    hint: 'Install it, or change its commands in the config.',
  };
}

async function tryBase(
  project: Project,
  needs: Needs,
  { signal, onEvent, commands, onProof }: Supervision,
): Promise<Proof> {
  const pipeline = await new RunSupervisor(project, {}, { commands }).openPipeline({ onEvent });
  const { checks, worktree } = project.pipeline;
  const isNeeded = pathMatcher([...needs.manifests, ...(worktree.inputs ?? [])]);
  const uncommitted = (await listDirtyPaths(project.checkout, project.env)).filter(isNeeded);
  if (uncommitted.length > 0) {
    return {
      status: 'not-run',
      message: `tasks start from the last commit, which lacks your changes to ${listPaths(uncommitted)}`,
      hint: 'Commit them.',
    };
  }
  onProof?.();
  const base = await pipeline.checkBase(signal);
  if (signal?.aborted) return { status: 'not-run', message: 'it was cancelled' };
  if (!base.passed) return failureOf(base);
  const what = checks.length > 0 ? 'the checks pass' : 'the set-up works';
  return { status: 'passed', message: `${what} on ${pipeline.target}, in a clean folder` };
}

function failureOf({ reason, logPath }: Extract<BaseCheck, { passed: false }>): Proof {
  const [message = '', ...lines] = reason.split('\n');
  const hint = HINTS.find(([sign]) => sign.test(reason))?.[1] ?? OTHERWISE;
  return { status: 'failed', message, hint, output: lines.join('\n') || undefined, logPath };
}
