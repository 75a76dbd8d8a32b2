import type { Change, CheckResult, Gate, Verdict } from '@tasuki/run-contracts';
import type { Attempt } from '../loop/attempt.ts';
import type { CommittedWork } from '../workspaces/workspace.ts';

/** The built-in gates see the whole attempt, and one of them has the results of commands to report. */
export interface BuiltInGate extends Gate<Attempt<CommittedWork>> {
  /** It judges a copy of the commit, so nothing has to be restored after it. */
  worksElsewhere?: boolean;
  judge(change: Change, attempt: Attempt<CommittedWork>): Promise<Verdict & { checks?: CheckResult[] }>;
}
