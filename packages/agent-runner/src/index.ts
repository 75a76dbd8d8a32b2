export type { AgentCall, AgentRunnerOptions, RunAgent } from './agent-call.ts';
export { createAgentRunner } from './agent-runner.ts';
export { hasKnownCost } from './cost.ts';
export { requireKnownCost } from './require-known-cost.ts';
export type { AgentChat, AgentChatEvent, AgentChatSetup, ChatTool, TurnEnd } from './agent-chat.ts';
export { openAgentChat } from './open-agent-chat.ts';
export { compileSchema } from './answer-schema.ts';
