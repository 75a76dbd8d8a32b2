import { landBranch } from '@tasuki/pipeline-runner/internal';
import { TasukiError, type Problem } from '@tasuki/run-contracts';
import { describeWorkflowRun, TaskFolder, taskKey, type RunListing } from '@tasuki/run-store';
import { parseJsonAs, stopOwner } from '@tasuki/run-system';
import { answerQuestion } from '@tasuki/workflow-runner';
import { findRun } from '@tasuki/workflow-runner/internal';
import * as z from 'zod';
import type { Action } from './protocol.ts';
import { resumeRun, resumeTask } from './resume.ts';
import type { Site } from './site.ts';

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
export async function perform(site: Site, action: Action): Promise<Problem> {
  switch (action.type) {
    case 'resume':
      return action.kind === 'workflow' ? resumeRun(site, action.id) : resumeTask(site, action.id);
    case 'cancel':
      return cancel(site, action.kind, action.id);
    case 'answer':
      return answer(site, action);
    case 'land':
      return land(site, action.id);
  }
}

async function cancel(site: Site, kind: RunListing['kind'], id: string): Promise<Problem> {
  const stopped = { message: `${id} has stopped.`, hint: 'Finished work is kept, and you can resume.' };
  if (await site.errands.stop(id)) return stopped;
  const lock =
    kind === 'workflow' ? findRun(id, site).lock : new TaskFolder(site.runsDir, taskKey(id)).lockPath;
  return (await stopOwner(lock, id)) ? stopped : { message: `${id} was not running.` };
}

async function answer(site: Site, action: Extract<Action, { type: 'answer' }>): Promise<Problem> {
  const { id: runId, questionId } = action;
  const { open } = await answerQuestion(runId, action.answer, { cwd: site.cwd, questionId });
  const statusNow = (): RunListing['status'] => describeWorkflowRun(findRun(runId, site)).status;
  const recorded = { message: 'The answer is recorded.' };
  if (open.length > 0) return { ...recorded, hint: 'The run has more questions.' };
  // The attempt that asked may have parked, and still be sending its notices.
  if (statusNow() !== 'running') await site.errands.ended(runId);
  return PARKED.includes(statusNow()) ? resumeRun(site, runId) : recorded;
}

function land(site: Site, taskId: string): Promise<Problem> {
  return site.errands.start(taskId, async (signal) => {
    const project = await site.readProject();
    const { target, commit, checked } = await site.watch(project, (onEvent) =>
      landBranch(project, taskId, { signal, onEvent }),
    );
    return {
      message: `${taskId} has landed on ${target} as ${commit.slice(0, 7)}${checked ? '' : ', unchecked'}.`,
    };
  });
}
