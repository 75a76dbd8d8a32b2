import { noUsage, type AgentCall, type JsonValue, type RunAgent } from '@tasuki/run-contracts';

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
