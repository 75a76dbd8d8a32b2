// For Tasuki's other packages only. Any release may change it.
export type { AgentChatSetup } from './agent-chat.ts';
export { compileSchema } from './answer-schema.ts';
export { hasKnownCost } from './cost.ts';
export { createLauncher, type Launcher } from './launcher.ts';
export { openAgentChat } from './open-agent-chat.ts';
export { requireKnownCost } from './require-known-cost.ts';
export { contains } from './programs/limit-policy.ts';
export { findLimitLine } from './programs/limit-policy.ts';
export { withLimitDetails } from './programs/limit-policy.ts';
export { lastLines } from './programs/run-program.ts';
export { lastWordsOf } from './programs/command.ts';
