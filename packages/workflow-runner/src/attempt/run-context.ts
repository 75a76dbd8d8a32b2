import type {
  AgentCall,
  AgentEvent,
  AgentOutcome,
  EventListener,
  JournalRecord,
  Usage,
} from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import type { WorkflowFolder } from '@tasuki/run-store';
import type { History } from '../replay/history.ts';
import type { AgentProvider } from './agent-provider.ts';
import type { RemoteCalls } from './remote-calls.ts';
import type { Spending } from './spending.ts';

export interface CallSignals {
  signal: AbortSignal;
  stopWaiting: AbortSignal;
}

/** What the live calls of one attempt share. */
export interface RunContext {
  project: Project;
  folder: WorkflowFolder;
  agents: AgentProvider;
  spending: Spending;
  /** Present when agents run on workers. */
  remote?: RemoteCalls;
  /** Where isolated calls have worked, by call. */
  worktrees: History['worktrees'];
  record: (record: JournalRecord) => void;
  emit: EventListener;
}

export type CallContext = RunContext & CallSignals;

/** Runs an agent, and charges what it spends to the script's call as it goes. */
export async function runMetered(
  call: AgentCall,
  callId: number,
  { agents, spending, record }: RunContext,
): Promise<AgentOutcome> {
  let hasReportedUsage = false;
  const spend = (usage: Usage): void => {
    hasReportedUsage = true;
    record({ type: 'spent', id: callId, usage });
    spending.add(usage);
  };
  const onEvent = (event: AgentEvent): void => {
    if (event.type === 'agent_spent') spend(event.usage);
    call.onEvent?.(event);
  };
  const outcome = await agents.runAgent({ ...call, onEvent });
  if (!hasReportedUsage) spend(outcome.usage);
  return outcome;
}
