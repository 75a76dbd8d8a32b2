import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  baseOf,
  commitWork,
  listPaths,
  pathMatcher,
  readFileAt,
  type CommitFault,
  type CommitRules,
  type PathMatcher,
  type TaskWorktree,
} from '@tasuki/repo-integration';
import type { BlockReason } from '@tasuki/run-contracts';
import { unlessMissing } from '@tasuki/run-system';
import { reasonsOf } from './block-reasons.ts';
import { commitMessagesOf } from './commit-messages.ts';
import { objectionToEvidence } from './judge-evidence.ts';
import { objectionToResult } from './records/documents.ts';
import { qualified, type TaskRun } from './task-run.ts';

const LARGEST_DOCUMENT = 4 * 2 ** 20;

/** Judges and commits whatever the worktrees hold now. Does nothing if this attempt already has. */
export async function acceptWork(run: TaskRun): Promise<CommitFault | undefined> {
  const { changedGitSettings } = run.checkpoint;
  if (changedGitSettings.length > 0) {
    // It may have been the user or another task, so the work stands, and one warning is enough.
    run.update({ changedGitSettings: [] });
    const reason = reasonsOf(run.pipeline.settings).changedSettings(changedGitSettings);
    const hint =
      'Look at them with `git config --local --list`, and undo what you did not want. Then resume: the agent does not run again.';
    return { status: 'failed', obstacle: { cause: 'protected', reason, hint } };
  }
  for (const space of run.unmerged) {
    const fault = await commitWork(
      space,
      space === run.home ? projectRules(run, space) : productRules(run, space),
    );
    if (fault) return fault;
  }
  return undefined;
}

/** The project is committed last, so the work as a whole is judged here. */
function projectRules(run: TaskRun, space: TaskWorktree): CommitRules {
  const { paths, task } = run;
  const isNamed = pathMatcher(task.paths ?? ['.']);
  const inScope: PathMatcher = (path) => path === paths?.result || (isNamed(path) && !paths?.isRecord(path));
  const inProducts = (): string[] =>
    run.spaces
      .slice(0, -1)
      .flatMap(({ progress: { name, work, kept } }) =>
        [...(work?.files ?? []), ...(kept?.files ?? [])].map((path) => qualified(name, path)),
      );
  return {
    ...sharedRules(run, space),
    message: commitMessagesOf(run).work,
    inScope,
    judge: async (changed) =>
      objectionToEvidence(run, [...inProducts(), ...changed]) ??
      (await objectionToResult(run)) ??
      objectionToApprovals(run, space, changed.filter(inScope)),
  };
}

/** Paths that name a product narrow what lands in it. A task that may change nothing changes no product. */
function productRules(run: TaskRun, space: TaskWorktree): CommitRules {
  const { paths = ['.'] } = run.task;
  const prefix = `${space.progress.name}:`;
  const own = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  return {
    ...sharedRules(run, space),
    message: commitMessagesOf(run).product,
    inScope: pathMatcher(own.length > 0 || paths.length === 0 ? own : ['.']),
    judge: async () => undefined,
  };
}

function sharedRules(
  { checkpoint, pipeline: { settings } }: TaskRun,
  { progress }: TaskWorktree,
): Pick<CommitRules, 'since' | 'isProtected' | 'protectionReason'> {
  return {
    since: checkpoint.createdAt,
    isProtected: pathMatcher(settings.protect),
    protectionReason: (paths) =>
      reasonsOf(settings).protectedFiles(paths.map((path) => qualified(progress.name, path))),
  };
}

async function objectionToApprovals(
  run: TaskRun,
  space: TaskWorktree,
  changed: readonly string[],
): Promise<BlockReason | undefined> {
  const { rules } = run.pipeline.settings;
  if (!rules) return undefined;
  const approved: string[] = [];
  for (const path of changed) {
    const file = join(space.progress.worktree, path);
    const stats = unlessMissing(() => lstatSync(file));
    if (
      !stats?.isFile() ||
      stats.size > LARGEST_DOCUMENT ||
      !rules.isApproved(path, readFileSync(file, 'utf8'))
    )
      continue;
    if (!rules.isApproved(path, (await readFileAt(space.repo, baseOf(space), path)) ?? ''))
      approved.push(path);
  }
  if (approved.length === 0) return undefined;
  return {
    cause: 'agent',
    reason: `only a person may raise a document's status to ready: ${listPaths(approved)}`,
    hint: 'Resuming asks the agent to put the status back.',
  };
}
