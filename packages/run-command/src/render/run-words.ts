import type { AgentActivity, CallView, StageView } from '@tasuki/run-store';
import { oneLine } from './text.ts';

// Words that the live view and `runs show` share.

export function countCalls(calls: readonly CallView[]): Record<CallView['state'], number> {
  const counts = { done: 0, cached: 0, failed: 0, running: 0, queued: 0, stopped: 0 };
  for (const { state } of calls) counts[state]++;
  return counts;
}

export function describeAgent({ agent = '', model }: AgentActivity): string {
  return oneLine(model ? `${agent} (${model})` : agent, 30);
}

export function describeStage({ stage, repair }: StageView): string {
  return repair ? `${stage}, repair ${repair}` : stage;
}
