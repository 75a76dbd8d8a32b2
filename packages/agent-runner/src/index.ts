export type { AgentCall, AgentRunnerOptions, RunAgent } from './agent-call.ts';
export { createAgentRunner } from './agent-runner.ts';
export { hasKnownCost } from './cost.ts';
export { requireKnownCost } from './require-known-cost.ts';
export {
  openAgentChat,
  type AgentChat,
  type AgentChatEvent,
  type AgentChatSetup,
  type ChatTool,
  type TurnEnd,
} from './agent-chat.ts';
