import { commitThroughGates, runGates } from '../gates/run-gates.ts';
import { landerOf } from '../landers/lander-of.ts';
import type { Attempt } from '../loop/attempt.ts';
import type { StepResult } from './step.ts';

/** Makes one commit of the work, and takes it through the gates. */
export async function judge(attempt: Attempt): Promise<StepResult> {
  const { pipeline, workspace } = attempt;
  await workspace.noteChanges();
  const verdict = await commitThroughGates(attempt);
  if (verdict.kind !== 'pass') return { verdict };
  // What failed the checks may have been mended on the target since. A conflict is left to the lander.
  const { land, checks } = attempt.checkpoint();
  if (landerOf(pipeline, land).merges && checks.some(({ passed }) => !passed))
    for (const branch of workspace.branches)
      if (!branch.hasLanded()) await branch.catchUp({ markConflict: false });
  return { verdict: await runGates(attempt) };
}
