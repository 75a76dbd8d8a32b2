import { blockIf, rejectIf, type BlockReason } from '@tasuki/run-contracts';
import type { Attempt } from '../loop/attempt.ts';
import { executorPrompt } from '../prompts/executor-prompt.ts';
import { parseEvidence } from '../prompts/parse-evidence.ts';
import { clipEnd } from '../text/clip.ts';
import { PROJECT } from '../workspaces/names.ts';
import { callAgent } from './call-agent.ts';
import type { StepResult } from './step.ts';
import { runTaskCommand } from './task-command.ts';

const LONGEST_REASON = 500;

/** Ends as soon as the agent has, so that its answer is on disk before its work is judged. */
export async function runExecutor(attempt: Attempt): Promise<StepResult> {
  const { task, settings, wording, mask } = attempt;
  await attempt.workspace.handOver();
  if (task.command) return runTaskCommand(attempt, task.command);
  const reply = await callAgent(attempt, 'executor', {
    prompt: executorPrompt(attempt),
    candidates: task.executors,
    allow: task.mode === 'review' ? task.allow : [...new Set(['edit' as const, ...task.allow])],
  });
  if (reply.verdict) return reply;

  const { facts, text, movedHeads } = reply;
  const [moved] = movedHeads;
  if (moved && !settings.agentMayCommit) {
    const reason = wording.movedHead(moved === PROJECT ? undefined : moved);
    return {
      facts,
      verdict: rejectIf({ cause: 'protected', reason, hint: 'Look at its commits, then resume.' }),
    };
  }
  const evidence = parseEvidence(text, mask);
  const problem = giveUpIn([evidence.finalMessage, mask(text.trimStart())]);
  return { facts: problem ? facts : [...facts, { type: 'answered', evidence }], verdict: blockIf(problem) };
}

/** A model has no exit code to give up with. Without this, its task would be done, and unchanged. */
function giveUpIn(texts: readonly string[]): BlockReason | undefined {
  const [why] = texts.flatMap((text) => /^blocked:\s*(.*)/i.exec(text)?.[1] ?? []);
  if (why === undefined) return undefined;
  return {
    cause: 'agent',
    reason: `the executor gave up: ${clipEnd(why, LONGEST_REASON)}`,
    hint: 'Give it what it lacks, or change the task. Then run it again.',
  };
}
