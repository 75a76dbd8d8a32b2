import type { AgentCall, RunAgent } from '@tasuki/agent-runner';
import { noUsage, type JsonValue } from '@tasuki/run-contracts';

/** Stands in for a model, so it reports no tokens and no cost. */
export function scriptedAgent(answer: (call: AgentCall) => JsonValue): RunAgent {
  return (call) =>
    Promise.resolve({
      status: 'answered',
      value: answer(call),
      agent: 'scripted',
      usage: noUsage,
      launches: 1,
    });
}
