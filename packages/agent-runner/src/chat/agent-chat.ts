import type Anthropic from '@anthropic-ai/sdk';
import type { CommandRunner, Permission, Prices, Problem, Usage } from '@tasuki/run-contracts';

export interface AgentChatSetup {
  cwd: string;
  env: NodeJS.ProcessEnv;
  model?: string;
  allow: readonly Permission[];
  prices: Prices;
  /** Default: `localCommands`. */
  commands?: CommandRunner;
  /** The system prompt, to which the project's notes for agents are added. */
  role: string;
  /** Given beside the coding tools. */
  tools: readonly ChatTool[];
  /** One more tool, which edits the files of `folder` whatever `allow` says. */
  editor: { name: string; description: string; folder: string };
  onEvent: (event: AgentChatEvent) => void;
}

export interface ChatTool {
  definition: Anthropic.Tool;
  /** What it throws goes to the model as an error result. */
  run(input: unknown, signal: AbortSignal): Promise<string>;
}

export type AgentChatEvent =
  | { type: 'said'; text: string }
  | { type: 'tool_called'; name: string; input: unknown }
  | { type: 'spent'; usage: Usage };

export type TurnEnd =
  | { status: 'completed'; text: string }
  /** `paused`: the provider is at a limit or down. */
  | { status: 'failed' | 'paused'; problem: Problem }
  | { status: 'cancelled' };

export interface AgentChat {
  /** Works until the model has replied. The history outlasts a turn that ends in any other way. */
  send(text: string, signal: AbortSignal): Promise<TurnEnd>;
}
