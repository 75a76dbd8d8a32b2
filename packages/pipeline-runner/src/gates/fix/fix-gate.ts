import { PASS, type Change, type Verdict } from '@tasuki/run-contracts';
import { verdictOnFailure } from '../../base-check/verdict-on-failure.ts';
import { commandSiteOf } from '../../commands/command-site.ts';
import { commandsKeyOf } from '../../commands/known-passes.ts';
import { problemOfChecks, runChecks, type Batch, type CheckRun } from '../../commands/run-checks.ts';
import type { Attempt } from '../../loop/attempt.ts';
import { FIX_WORDING } from '../../prompts/wording.ts';
import type { CommittedWork } from '../../workspaces/workspace.ts';
import type { BuiltInGate } from '../built-in-gate.ts';
import { batchNameOf } from '../checks/checks-gate.ts';

type Judged = Attempt<CommittedWork>;

/** Stops a commit that the gates have admitted, so that the fixes can run first. */
const NOT_FIXED_YET: Verdict = { kind: 'wait', on: 'fix', reason: 'the fixes have not run' };

/**
 * The one gate that changes the work, so it comes before all that judge it. It acts on what `commitFixed`
 * has left: work that has caught up with the target, that a person has edited, or whose fixes failed.
 */
export const fixGate: BuiltInGate = {
  id: 'fix',
  readOnly: true,
  applies: (attempt) => isDue(attempt, attempt.workspace.change()),
  async judge(_change, attempt) {
    const [{ workspace }, batch] = [attempt, fixesOf(attempt)];
    const runs = await runFixes(attempt, batch);
    const committed = workspace.branches.length > 0 ? await workspace.commit(async () => PASS) : PASS;
    const problem = problemOfChecks(FIX_WORDING, runs);
    if (!problem) return rememberIfCommitted(attempt, committed);
    const cause = problem.cause === 'checks' ? 'fix' : problem.cause;
    return verdictOnFailure(attempt, { ...problem, cause }, { batch, runs });
  },
};

/**
 * Commits the work as the fixes leave it, which is how a commit hook expects it. They run only once `admit` has
 * passed the agent's own changes, so that a formatter's never count as the task being done.
 */
export async function commitFixed(
  attempt: Judged,
  admit: (change: Change) => Promise<Verdict>,
): Promise<Verdict> {
  const { workspace } = attempt;
  const isNewWork =
    workspace.branches.length > 0 && attempt.checkpoint().stages.parent_validation.status === 'running';
  const first = await workspace.commit(async (change) => {
    const verdict = await admit(change);
    return verdict.kind === 'pass' && isNewWork && isDue(attempt, change) ? NOT_FIXED_YET : verdict;
  });
  if (first !== NOT_FIXED_YET) return first;
  const runs = await runFixes(attempt, fixesOf(attempt));
  // The gate judges a failure, when the work is committed and can be compared with the target.
  const verdict = await workspace.commit(admit);
  return runs.every(({ result }) => result.passed) ? rememberIfCommitted(attempt, verdict) : verdict;
}

function isDue(attempt: Judged, { files }: Change): boolean {
  const { settings, task, workspace, records } = attempt;
  if (!settings.fix?.length || !workspace.alter || task.command) return false;
  return files.some((path) => !records.roleOf(path)) && attempt.checkpoint().passes.fix !== keyOf(attempt);
}

/** A generator may write the time, so work that is fixed stays as it is, and keeps its approval. */
function keyOf({ pipeline, settings, workspace, checkpoint }: Judged): string {
  const { trees = '' } = workspace.change();
  return `${trees} ${checkpoint().stages.executor.attempts} ${commandsKeyOf(pipeline, settings.fix ?? [])}`;
}

export async function rememberIfCommitted(attempt: Judged, verdict: Verdict): Promise<Verdict> {
  if (verdict.kind === 'pass') await attempt.record({ type: 'judged', gate: 'fix', pass: keyOf(attempt) });
  return verdict;
}

export function fixesOf(attempt: Judged): Batch {
  const name = `${batchNameOf(attempt, attempt.workspace.change().trees)}-fix`;
  return { checks: attempt.settings.fix ?? [], name, mayRewrite: true };
}

async function runFixes(attempt: Judged, batch: Batch): Promise<CheckRun[]> {
  const run = (): Promise<CheckRun[]> => runChecks(commandSiteOf(attempt), attempt.folders(), batch);
  return (await attempt.workspace.alter?.(run)) ?? [];
}
