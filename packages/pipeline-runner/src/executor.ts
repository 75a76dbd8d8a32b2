import { handOver } from '@tasuki/repo-integration';
import type { BlockReason } from '@tasuki/run-contracts';
import { reasonsOf } from './block-reasons.ts';
import { callAgent } from './call-agent.ts';
import { clipEnd } from './clip.ts';
import { executorPrompt } from './executor-prompt.ts';
import { parseEvidence } from './parse-evidence.ts';
import { outcomeOf, type StageOutcome } from './stage-outcome.ts';
import { runTaskCommand } from './task-command.ts';
import { PROJECT, type TaskRun } from './task-run.ts';

const LONGEST_REASON = 500;

/** Ends as soon as the agent has, so that its answer is on disk before its work is judged. */
export async function runExecutor(run: TaskRun): Promise<StageOutcome> {
  const { task, pipeline } = run;
  for (const space of run.spaces) await handOver(space);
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
  const evidence = parseEvidence(reply.text, pipeline.mask);
  const obstacle = surrenderIn([evidence.finalMessage, pipeline.mask(reply.text.trimStart())]);
  if (!obstacle) run.update({ evidence });
  return outcomeOf(obstacle);
}

/** A model has no exit code to give up with. Without this, its task would be done, and unchanged. */
function surrenderIn(texts: readonly string[]): BlockReason | undefined {
  const [why] = texts.flatMap((text) => /^blocked:\s*(.*)/i.exec(text)?.[1] ?? []);
  if (why === undefined) return undefined;
  return {
    cause: 'agent',
    reason: `the executor gave up: ${clipEnd(why, LONGEST_REASON)}`,
    hint: 'Give it what it lacks, or change the task. Then run it again.',
  };
}
