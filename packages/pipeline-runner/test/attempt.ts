import type { Task } from '@tasuki/run-contracts';
import type { WorkStage } from '@tasuki/run-state-machine';
import { makeIgnoredFolder } from '@tasuki/run-system';
import { openAttempt } from '../src/loop/attempt.ts';
import { CheckpointStore } from '../src/loop/checkpoint-store.ts';
import { folderOf, loadCheckpoint } from '../src/loop/load-checkpoint.ts';
import { openContext } from '../src/pipeline-context.ts';
import type { testProject } from './project.ts';

/** The ports of an attempt, for a test to call in place of the loop. */
export async function openTestAttempt(
  { repo: checkout, runsDir, settings, env, task: taskOf }: ReturnType<typeof testProject>,
  { inPlace = false, fields = {} as Partial<Task> },
) {
  const runAgent = () => Promise.reject(new Error('No agent is expected'));
  const pipeline = await openContext({ checkout, runsDir, settings, env, inPlace, runAgent });
  const task = taskOf([], fields);
  const folder = folderOf(pipeline, task.id);
  makeIgnoredFolder(runsDir);
  const store = new CheckpointStore(await loadCheckpoint(pipeline, task, {}), folder);
  return {
    attempt: openAttempt(pipeline, { task, options: {}, folder, store }),
    begin: (stage: WorkStage) => store.save({ type: 'stage_began', stage, at: new Date().toISOString() }),
  };
}
