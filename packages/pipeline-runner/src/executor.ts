import { unseal } from '@tasuki/repo-integration/internal';
import { reasonsOf } from './block-reasons.ts';
import { callAgent } from './call-agent.ts';
import { executorPrompt } from './executor-prompt.ts';
import { parseEvidence } from './parse-evidence.ts';
import type { StageOutcome } from './stage-outcome.ts';
import { runTaskCommand } from './task-command.ts';
import { PROJECT, type TaskRun } from './task-run.ts';

/** Ends as soon as the agent has, so that its answer is on disk before its work is judged. */
export async function runExecutor(run: TaskRun): Promise<StageOutcome> {
  const { task, pipeline } = run;
  for (const space of run.spaces) await unseal(space);
  if (task.command) return runTaskCommand(run, task.command);
  const { executorResumed, inherited, changes, briefing } = run.checkpoint;
  // Changes that were refused are to be undone, and not accounted for.
  const mayInherit = executorResumed && briefing.at(-1)?.cause !== 'protected';
  if (mayInherit && !inherited) run.update({ inherited: changes?.files.map(({ path }) => path) });
  const reply = await callAgent(run, 'executor', {
    prompt: executorPrompt(run),
    candidates: task.executors,
    allow: task.mode === 'review' ? task.allow : [...new Set(['edit' as const, ...task.allow])],
  });
  if (reply.status !== 'answered') return reply;
  const [moved] = reply.movedHeads;
  if (moved && !pipeline.settings.agentMayCommit) {
    const reason = reasonsOf(pipeline.settings).movedHead(moved === PROJECT ? undefined : moved);
    return {
      status: 'rejected',
      obstacle: { cause: 'protected', reason, hint: 'Look at its commits, then resume.' },
    };
  }
  run.update({ evidence: parseEvidence(reply.text, pipeline.mask) });
  return { status: 'succeeded' };
}
