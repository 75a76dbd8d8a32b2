export type { AgentCall, AgentRunnerOptions, RunAgent } from './agent-call.ts';
export type { AgentChatEvent, TurnEnd } from './agent-chat.ts';
export { createAgentRunner } from './agent-runner.ts';
