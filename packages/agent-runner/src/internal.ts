// For Tasuki's other packages only. Any release may change it.
export type { AgentChatSetup } from './agent-chat.ts';
export { compileSchema } from './answer-schema.ts';
export { hasKnownCost } from './cost.ts';
export { createLauncher, type Launcher } from './launcher.ts';
export { openAgentChat } from './open-agent-chat.ts';
export { requireKnownCost } from './require-known-cost.ts';
