import type { Publish } from '@tasuki/repo-integration';
import { PASS, type Objection, type Verdict } from '@tasuki/run-contracts';
import { hasRepairLeft } from '@tasuki/run-state-machine';
import { catchUpAndRegenerate } from '../../gates/fix/regenerate.ts';
import { commitThroughGates } from '../../gates/run-gates.ts';
import { verdictOfError } from '../../loop/waits.ts';
import { destinationOf } from '../../pipeline-context.ts';
import type { TaskBranch } from '../../workspaces/workspace.ts';
import type { BuiltInLander, LandingContext } from '../built-in-lander.ts';
import { withStanding } from './with-standing.ts';

/** A branch that has its turn in its repository's merge queue. */
interface Turn {
  branch: TaskBranch;
  publish: Publish;
}

/** `moved`: a target has moved on, so the work must catch up again. */
type Hold = Objection | 'moved' | undefined;

const MAX_CATCH_UPS = 10;

/** The one landing loop: catch up with the target, pass the gates on that tree, and move the target to it. */
export const mergeLander: BuiltInLander = {
  id: 'merge',
  merges: true,
  advance: async (_change, _saved, attempt) => (await takeTurns(attempt, [])) ?? PASS,
};

/** Holds every queue throughout, so that only a person can move a target while the gates run. */
function takeTurns(attempt: LandingContext, held: readonly Turn[]): Promise<Objection | undefined> {
  const branch = attempt.workspace.branches[held.length];
  if (!branch) return mergeAll(attempt, held);
  const claim = { label: attempt.task.id, signal: attempt.signal };
  const { queue } = destinationOf(attempt.pipeline, branch.repository);
  return queue.turn(claim, (publish) => takeTurns(attempt, [...held, { branch, publish }]));
}

async function mergeAll(attempt: LandingContext, turns: readonly Turn[]): Promise<Objection | undefined> {
  for (const { branch } of turns) await branch.adoptLanding();
  if (turns.every(({ branch }) => branch.hasLanded())) return undefined;
  const committed = await commitThroughGates(attempt);
  if (committed.kind !== 'pass') return committed;

  const markConflict = hasRepairLeft(attempt.checkpoint());
  const several = turns.length > 1 ? turns : [];
  for (let round = 0; round < MAX_CATCH_UPS; round++) {
    // No repository is merged until all of them can be.
    const hold =
      (await inEach(attempt, turns, ({ branch }) =>
        catchUpAndRegenerate(attempt, branch, { markConflict }),
      )) ??
      objectionIn(await attempt.runGates()) ??
      (await inEach(attempt, several, ({ branch }) => branch.foreseeRefusal())) ??
      (await inEach(attempt, turns, ({ branch, publish }) => branch.merge(publish)));
    if (hold !== 'moved') return hold;
  }
  const target = turns.find(({ branch }) => !branch.hasLanded())?.branch.target;
  const reason = `${target} moved ${MAX_CATCH_UPS} times while the checks ran`;
  const hint = 'Resume when it is quiet: the agent does not run again.';
  return { kind: 'block', problem: { cause: 'checkout', reason, hint } };
}

/** Takes a step in each repository that is not merged yet, until one holds the work up. */
async function inEach(
  attempt: LandingContext,
  turns: readonly Turn[],
  step: (turn: Turn) => Promise<Verdict | 'moved'>,
): Promise<Hold> {
  for (const turn of turns.filter(({ branch }) => !branch.hasLanded())) {
    const end = await step(turn).catch((error: unknown) => verdictOfError(error, attempt.signal));
    if (end === 'moved') return end;
    if (end.kind !== 'pass')
      return turns.length > 1 ? withStanding(end, turn.branch, attempt.workspace.branches) : end;
  }
  return undefined;
}

function objectionIn(verdict: Verdict): Objection | undefined {
  return verdict.kind === 'pass' ? undefined : verdict;
}
