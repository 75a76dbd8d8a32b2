import type Anthropic from '@anthropic-ai/sdk';
import type { JsonObject } from '@tasuki/run-contracts';
import type { Timing } from '../agent-call.ts';
import type { Assignment, Backend } from '../backend.ts';
import { DEFAULT_API_MODEL, defaultEffort } from '../models.ts';
import { codingTools } from '../tools/coding-tools.ts';
import type { Tool } from '../tools/tool.ts';
import { Conversation } from './conversation.ts';
import { connectModel } from './model-client.ts';
import { projectNotesReader } from './project-notes.ts';

const DEFAULT_MAX_TURNS = 200;
const MAX_OUTPUT_TOKENS = 64_000;
const ROLE =
  'You are a coding agent that works unattended, so nobody can answer a question. Use your tools to ' +
  'learn the facts, do the task in full and no more, and never claim what you have not seen. ' +
  'Your last message is returned to the program that called you: make it the result itself.';

/** A coding agent on Anthropic's Messages API. */
export function apiBackend(env: NodeJS.ProcessEnv, timing: Timing): Backend {
  const askModel = connectModel(env, timing);
  const readNotes = projectNotesReader();
  return (assignment) => {
    const { agent, schema, observer } = assignment;
    const { model = DEFAULT_API_MODEL, effort = defaultEffort(model), maxTurns = DEFAULT_MAX_TURNS } = agent;
    const conversation = new Conversation({
      askModel,
      request: {
        model,
        max_tokens: MAX_OUTPUT_TOKENS,
        system: systemPrompt(assignment, readNotes(assignment.cwd)),
        ...(effort && { output_config: { effort } }),
      },
      tools: [...codingTools(assignment), ...(schema ? [structuredOutput(schema)] : [])],
      maxTurns,
      observer,
    });
    // The API refuses a blank message.
    const blank = assignment.prompt.trim() === '';
    conversation.tell(blank ? '<system-reminder>The task is blank.</system-reminder>' : assignment.prompt);
    return conversation;
  };
}

/** The folder comes after the cache mark, so that agents in different worktrees share the rest. */
function systemPrompt({ instructions, cwd }: Assignment, notes: string): Anthropic.TextBlockParam[] {
  const text = [ROLE, instructions, notes].filter(Boolean).join('\n\n');
  return [
    { type: 'text', text, cache_control: { type: 'ephemeral' } },
    { type: 'text', text: `Your working folder is ${cwd}, on ${process.platform}.` },
  ];
}

function structuredOutput(schema: JsonObject): Tool {
  return {
    kind: 'answer',
    definition: {
      name: 'StructuredOutput',
      description: 'Gives your final answer. You must end your work with one call of this tool.',
      input_schema: { ...schema, type: 'object' },
    },
  };
}
