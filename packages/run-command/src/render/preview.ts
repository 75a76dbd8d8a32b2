import { describeProblem } from '@tasuki/run-contracts';
import type { ResumePreview } from '@tasuki/workflow-runner';
import { describeFault } from './error.ts';
import { nameOfCall, stateLine } from './progress.ts';
import { counted, oneLine } from './text.ts';
import { describePossiblyStale } from './workflow-report.ts';

export function describePreview({
  runId,
  kept,
  failures,
  live,
  dropped,
  commands,
  possiblyStale,
  problem,
  notices,
}: ResumePreview): string {
  const outlook =
    live.length > 0
      ? `The run goes live at ${counted(live.length, 'call')}, and what follows from there is live too.`
      : 'No call would run.';
  return [
    `Dry run of ${runId}: nothing is spent or written.`,
    ...notices.map((notice) => `note: ${notice}`),
    ...kept.map((call) => stateLine('cached', nameOfCall(call))),
    ...failures.map((call) => stateLine('failed', `${nameOfCall(call)}: ${oneLine(describeProblem(call))}`)),
    ...live.map((call) => stateLine('live', `${nameOfCall(call)}: ${call.reason}`)),
    ...dropped.map((call) => stateLine('unused', `${nameOfCall(call)}: its recorded answer is past a break`)),
    ...commands.map((call) => stateLine('again', `${nameOfCall(call)}: runs again if the script reaches it`)),
    ...describePossiblyStale(possiblyStale),
    ...(problem ? [describeFault('The script would fail', problem)] : []),
    `${counted(kept.length, 'call')} kept. ${outlook}`,
  ].join('\n');
}
