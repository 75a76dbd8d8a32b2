import type Anthropic from '@anthropic-ai/sdk';
import type { Assignment } from '../backend.ts';
import { DEFAULT_API_MODEL, defaultEffort } from '../models.ts';
import { codingTools } from '../../tools/coding-tools.ts';
import { Conversation, type ConversationSetup } from './conversation.ts';

export interface ConversationRole extends Pick<ConversationSetup, 'askModel' | 'tools' | 'onMessage'> {
  /** The sections of the system prompt. */
  guidance: readonly (string | undefined)[];
}

const DEFAULT_MAX_TURNS = 200;
const MAX_OUTPUT_TOKENS = 64_000;

/** A conversation with the coding tools that the assignment permits, and the role's own. */
export function openConversation(
  assignment: Omit<Assignment, 'prompt' | 'runner'>,
  { guidance, tools, ...rest }: ConversationRole,
): Conversation {
  const { agent, cwd, observer } = assignment;
  const { model = DEFAULT_API_MODEL, effort = defaultEffort(model), maxTurns = DEFAULT_MAX_TURNS } = agent;
  return new Conversation({
    ...rest,
    request: {
      model,
      max_tokens: MAX_OUTPUT_TOKENS,
      system: systemPrompt(guidance, cwd),
      ...(effort && { output_config: { effort } }),
    },
    tools: [...codingTools(assignment), ...tools],
    maxTurns,
    observer,
    cwd,
  });
}

/** The folder comes after the cache mark, so that agents in different worktrees share the rest. */
function systemPrompt(guidance: ConversationRole['guidance'], cwd: string): Anthropic.TextBlockParam[] {
  return [
    { type: 'text', text: guidance.filter(Boolean).join('\n\n'), cache_control: { type: 'ephemeral' } },
    { type: 'text', text: `Your working folder is ${cwd}, on ${process.platform}.` },
  ];
}
