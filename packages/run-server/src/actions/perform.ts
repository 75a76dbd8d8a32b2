import { answerQuestion, cancelRun, inspectWorkflowRun, landTask } from '@tasuki/operations';
import { TasukiError, type Problem } from '@tasuki/run-contracts';
import type { RunListing } from '@tasuki/run-store';
import { parseJsonAs } from '@tasuki/run-system';
import * as z from 'zod';
import type { Action } from '../protocol.ts';
import { resumeRun, resumeTask } from './resume.ts';
import type { ServedProject } from '../served-project.ts';

const PARKED: RunListing['status'][] = ['paused', 'interrupted', 'cancelled'];

const id = z.string().min(1);
const actionSchema: z.ZodType<Action> = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['resume', 'cancel']), kind: z.enum(['workflow', 'task']), id }),
  z.object({ type: z.literal('land'), id }),
  z.object({ type: z.literal('answer'), id, questionId: id, answer: z.string() }),
]);

export function parseAction(text: string): Action {
  const action = parseJsonAs(actionSchema, text);
  if (action) return action;
  throw new TasukiError('invalid_input', 'This is not an action that the server knows.');
}

/** Gives what to tell the person who pressed the button. */
export async function perform(served: ServedProject, action: Action): Promise<Problem> {
  switch (action.type) {
    case 'resume':
      return action.kind === 'workflow' ? resumeRun(served, action.id) : resumeTask(served, action.id);
    case 'cancel':
      return cancel(served, action.id);
    case 'answer':
      return answer(served, action);
    case 'land':
      return land(served, action.id);
  }
}

async function cancel(served: ServedProject, id: string): Promise<Problem> {
  const stopped = { message: `${id} has stopped.`, hint: 'Finished work is kept, and you can resume.' };
  if (await served.jobs.stop(id)) return stopped;
  return (await cancelRun(id, served.place)).wasRunning ? stopped : { message: `${id} was not running.` };
}

async function answer(served: ServedProject, action: Extract<Action, { type: 'answer' }>): Promise<Problem> {
  const { id: runId, questionId } = action;
  const { open, status } = await answerQuestion(runId, action.answer, { ...served.place, questionId });
  const recorded = { message: 'The answer is recorded.' };
  if (open.length > 0) return { ...recorded, hint: 'The run has more questions.' };
  // The attempt that asked may have parked, and still be sending its notices.
  if (status !== 'running') await served.jobs.ended(runId);
  return PARKED.includes(inspectWorkflowRun(runId, served.place).status)
    ? resumeRun(served, runId)
    : recorded;
}

function land(served: ServedProject, taskId: string): Promise<Problem> {
  return served.jobs.start(taskId, async (signal) => {
    const { target, commit, checked } = await served.watch((onEvent) =>
      landTask(taskId, { ...served.place, commands: served.commands, signal, onEvent }),
    );
    return {
      message: `${taskId} has landed on ${target} as ${commit.slice(0, 7)}${checked ? '' : ', unchecked'}.`,
    };
  });
}
