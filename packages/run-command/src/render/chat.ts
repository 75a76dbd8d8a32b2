import type { RunStatus } from '@tasuki/run-contracts';
import type { ChatEvent, ChatReport } from '@tasuki/workflow-tool';
import type { Session } from '../session.ts';
import { describeCost } from './amounts.ts';
import { describeFault } from './error.ts';
import { stateLine } from './progress.ts';
import { commandLine, oneLine } from './text.ts';

export function showChatEvent({ print, tell }: Session, event: ChatEvent, json: boolean = false): void {
  if (event.type === 'said') (json ? tell : print)(event.text);
  if (event.type === 'tool_called')
    tell(stateLine('tool', oneLine(`${event.name} ${JSON.stringify(event.input)}`, 120)));
  if (event.type === 'notice') tell(`note: ${event.message}`);
  if (event.type !== 'turn_ended') return;
  const { end } = event;
  if (end.status === 'cancelled') tell('Stopped.');
  else if (end.status !== 'completed')
    tell(describeFault(end.status === 'paused' ? 'paused' : 'error', end.problem));
}

export function showChatReport(
  session: Session,
  report: ChatReport,
  statuses: Map<string, RunStatus>,
  json: boolean = false,
): void {
  const { status, usage } = report;
  const runs = [...statuses].map(([runId, status]) => ({ runId, status }));
  const outcome = {
    text: 'text' in report ? report.text : undefined,
    error: 'problem' in report ? report.problem : undefined,
  };
  if (json) session.print(JSON.stringify({ status, ...outcome, runs, usage }));
  for (const { runId, status } of runs.filter((run) => run.status !== 'completed')) {
    session.tell(
      `Run ${runId} ${status.replaceAll('_', ' ')}. To go on: ${commandLine([...session.invocation, 'workflow', 'resume', runId])}`,
    );
  }
  session.tell(
    `chat: tokens=${usage.inputTokens + usage.outputTokens} cost=${describeCost(usage)} runs=${runs.length}`,
  );
}
