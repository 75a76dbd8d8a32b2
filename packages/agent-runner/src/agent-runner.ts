import type { AgentRunnerOptions, RunAgent } from './agent-call.ts';

export function createAgentRunner(_options: AgentRunnerOptions = {}): RunAgent {
  return () => Promise.reject(new Error('The agent backends are not written yet'));
}
