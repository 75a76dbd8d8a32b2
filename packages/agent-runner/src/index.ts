export type { AgentCall, AgentRunnerOptions, RunAgent } from './agent-call.ts';
export { createAgentRunner } from './agent-runner.ts';
export { hasKnownCost } from './cost.ts';
export { requireKnownCost } from './require-known-cost.ts';
