import type { CallFailure, IssuedRecord, SettledRecord } from '@tasuki/run-contracts';
import type { Reply } from '@tasuki/workflow-sandbox';
import type { AgentWork } from './agent-request.ts';
import type { CallIdentity } from './replay.ts';

export type Work =
  | ({ kind: 'agent' } & AgentWork)
  | { kind: 'timer'; ms: number }
  /** Already read. The journal keeps only its hash. */
  | { kind: 'diff'; text: string };

/** A call that the script is waiting for. */
export interface OpenCall {
  /** The sandbox's number for it, which holds within one attempt. */
  requestId: number;
  identity: CallIdentity;
  work: Work;
}

export interface LiveCall extends OpenCall {
  issued: IssuedRecord;
}

export interface Delivery {
  call: OpenCall;
  settled: SettledRecord;
}

/** Failures that reject in the script, with the error's name. All others resolve to `null`. */
const REJECTIONS: Partial<Record<CallFailure['kind'], string>> = {
  invalid_schema: 'Error',
  invalid_output: 'Error',
  agent_type: 'Error',
  worktree: 'WorktreeIsolationError',
  agent_cap: 'WorkflowAgentCapError',
  budget: 'WorkflowBudgetExceededError',
};

export function replyFor({ call: { requestId, work }, settled }: Delivery): Reply {
  if (settled.failure) return replyForFailure(requestId, settled.failure);
  return { id: requestId, value: work.kind === 'diff' ? work.text : settled.value };
}

export function replyForFailure(id: number, { kind, message }: CallFailure): Reply {
  const name = REJECTIONS[kind];
  return name ? { id, error: { name, message } } : { id, value: null };
}
