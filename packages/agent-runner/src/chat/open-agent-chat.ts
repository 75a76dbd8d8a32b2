import type { AgentChat, AgentChatSetup } from './agent-chat.ts';

/** The `api` agent's loop and tools, for a conversation of many turns. */
export async function openAgentChat(setup: AgentChatSetup): Promise<AgentChat> {
  return (await import('../backends/api/chat.ts')).apiChat(setup);
}
