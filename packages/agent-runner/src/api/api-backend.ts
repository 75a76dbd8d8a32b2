import type { JsonObject } from '@tasuki/run-contracts';
import type { Timing } from '../agent-call.ts';
import type { Backend } from '../backend.ts';
import type { Tool } from '../tools/tool.ts';
import { connectModel } from './model-client.ts';
import { openConversation } from './open-conversation.ts';
import { projectNotesReader } from './project-notes.ts';

const ROLE =
  'You are a coding agent that works unattended, so nobody can answer a question. Use your tools to ' +
  'learn the facts, do the task in full and no more, and never claim what you have not seen. ' +
  'Your last message is returned to the program that called you: make it the result itself.';

/** A coding agent on Anthropic's Messages API. */
export function apiBackend(env: NodeJS.ProcessEnv, timing: Timing): Backend {
  const askModel = connectModel(env, timing);
  const readNotes = projectNotesReader();
  return (assignment) => {
    const { schema, instructions, cwd } = assignment;
    const conversation = openConversation(assignment, {
      askModel,
      guidance: [ROLE, instructions, readNotes(cwd)],
      tools: schema ? [structuredOutput(schema)] : [],
    });
    // The API refuses a blank message.
    const blank = assignment.prompt.trim() === '';
    conversation.tell(blank ? '<system-reminder>The task is blank.</system-reminder>' : assignment.prompt);
    return conversation;
  };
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
