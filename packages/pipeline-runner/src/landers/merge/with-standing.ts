import { blockReasonOf, feedbackOf, type Objection } from '@tasuki/run-contracts';
import type { TaskBranch } from '../../workspaces/workspace.ts';

/** Says which of several repositories has held the work up, and which have been merged. */
export function withStanding(
  objection: Objection,
  { repository }: TaskBranch,
  all: readonly TaskBranch[],
): Objection {
  const problem = blockReasonOf(objection);
  if (!problem) return objection;
  const names = (landed: boolean): string =>
    all.flatMap((branch) => (branch.hasLanded() === landed ? branch.repository : [])).join(', ') || 'none';
  const standing = `integrated repositories: ${names(true)}; not integrated: ${names(false)}`;
  const told = { ...problem, repository, reason: `${repository}: ${problem.reason}; ${standing}` };
  return objection.kind === 'revise'
    ? { kind: 'revise', feedback: feedbackOf(told) }
    : { kind: 'block', problem: told };
}
