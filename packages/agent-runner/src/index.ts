export type { AgentRunnerOptions } from './agent-call.ts';
export type { AgentCall, RunAgent } from '@tasuki/run-contracts';
export type { AgentChatEvent, TurnEnd } from './agent-chat.ts';
export { createAgentRunner } from './agent-runner.ts';
