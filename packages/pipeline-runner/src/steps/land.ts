import { PASS, type LanderTools, type Verdict } from '@tasuki/run-contracts';
import { commitThroughGates, runGates } from '../gates/run-gates.ts';
import { landerOf } from '../landers/lander-of.ts';
import type { Attempt } from '../loop/attempt.ts';
import { INTERRUPTED } from '../loop/waits.ts';
import type { CommittedWork } from '../workspaces/workspace.ts';
import type { StepResult } from './step.ts';

export async function land(attempt: Attempt<CommittedWork>): Promise<StepResult> {
  const { pipeline, workspace } = attempt;
  // Work in the user's own checkout is already where it belongs.
  if (workspace.branches.length === 0) return { verdict: PASS };
  const lander = landerOf(pipeline, attempt.checkpoint().land);
  const tools: LanderTools = {
    recordIntent: (state) => attempt.record({ type: 'lander_saved', state }),
    runGates: () => clearToLand(attempt),
  };
  const verdict = lander.merges ? PASS : await tools.runGates();
  if (verdict.kind !== 'pass') return { verdict };

  const saved = lander.state?.optional().parse(attempt.checkpoint().landerState);
  const end = await lander.advance(workspace.change(), saved, { ...attempt, ...tools });
  if (end.kind !== 'landed') return { verdict: end };
  const at = new Date().toISOString();
  return { verdict: PASS, facts: [{ type: 'landed', commit: end.commit, onBranch: !lander.merges, at }] };
}

async function clearToLand(attempt: Attempt<CommittedWork>): Promise<Verdict> {
  const committed = await commitThroughGates(attempt);
  const verdict = committed.kind === 'pass' ? await runGates(attempt) : committed;
  if (verdict.kind !== 'pass') return verdict;
  return (await attempt.options.mayLand?.()) === false || attempt.signal?.aborted ? INTERRUPTED : PASS;
}
