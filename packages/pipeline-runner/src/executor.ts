import { unseal } from '@tasuki/repo-integration';
import { callAgent } from './call-agent.ts';
import { executorPrompt } from './executor-prompt.ts';
import { parseEvidence } from './parse-evidence.ts';
import type { StageOutcome } from './stage-outcome.ts';
import type { TaskRun } from './task-run.ts';

/** Ends as soon as the agent has, so that its answer is on disk before its work is judged. */
export async function runExecutor(run: TaskRun): Promise<StageOutcome> {
  const { task, pipeline } = run;
  await unseal(run.space);
  const reply = await callAgent(run, 'executor', {
    prompt: executorPrompt(run),
    candidates: task.executors,
    allow: [...new Set(['edit' as const, ...task.allow])],
  });
  if (reply.status !== 'answered') return reply;
  if (reply.headMoved && !pipeline.settings.agentMayCommit) {
    const reason = 'the agent moved HEAD, and agents may not commit or switch branch in this project';
    return {
      status: 'rejected',
      obstacle: { cause: 'protected', reason, hint: 'Look at its commits, then resume.' },
    };
  }
  run.update({ evidence: parseEvidence(reply.text, pipeline.mask) });
  return { status: 'succeeded' };
}
