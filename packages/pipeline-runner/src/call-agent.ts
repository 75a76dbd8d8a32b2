import type { AgentCall } from '@tasuki/agent-runner';
import { watchGitState } from '@tasuki/repo-integration';
import { addUsage } from '@tasuki/run-contracts';
import { recordLaunches } from '@tasuki/run-state-machine';
import { outcomeOf, type StageOutcome } from './stage-outcome.ts';
import type { TaskRun } from './task-run.ts';

export type AgentReply = { status: 'answered'; text: string; headMoved: boolean };

/** One call in the task's worktree, counted and watched. Anything but an answer ends the stage. */
export async function callAgent(
  run: TaskRun,
  stage: 'executor' | 'reporter',
  call: Pick<AgentCall, 'prompt' | 'candidates' | 'allow'>,
): Promise<AgentReply | StageOutcome> {
  const { pipeline, task, options } = run;
  const gitStateChanges = await watchGitState(run.space);
  const outcome = await pipeline.runAgent({
    ...call,
    cwd: run.space.progress.worktree,
    env: { TASUKI_TASK_ID: task.id },
    logPath: run.file(`${stage}.log`),
    recordDir: run.folder.recordDir,
    signal: options.signal,
    stopWaiting: options.stopWaiting,
    onEvent: (event) => pipeline.emit({ ...event, taskId: task.id }),
  });
  run.usage = addUsage(run.usage, outcome.usage);
  run.update({
    ...recordLaunches(run.checkpoint, stage, outcome),
    usage: addUsage(run.checkpoint.usage, outcome.usage),
  });
  const { headMoved, settings } = await gitStateChanges();
  run.update({ changedGitSettings: [...new Set([...run.checkpoint.changedGitSettings, ...settings])] });

  switch (outcome.status) {
    case 'answered': {
      const text = typeof outcome.value === 'string' ? outcome.value : JSON.stringify(outcome.value);
      return { status: 'answered', text, headMoved };
    }
    case 'failed':
      return outcomeOf({
        cause: 'agent',
        reason: `the ${stage} failed: ${pipeline.mask(outcome.message)}`,
        hint: `Read ${run.file(`${stage}.log`)}. Resuming runs the ${stage} again, on the files as they are.`,
      });
    case 'limited':
      return {
        status: 'rate_limited',
        provider: outcome.provider,
        reason: outcome.message,
        resetsAt: outcome.resetsAt,
      };
    case 'unusable':
      return { status: 'stopped', halt: { reason: outcome.message, hint: outcome.hint } };
    case 'cancelled':
      return { status: 'stopped' };
  }
}
