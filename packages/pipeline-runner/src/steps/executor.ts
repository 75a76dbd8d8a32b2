import { blockIf, PASS, rejectIf } from '@tasuki/run-contracts';
import { requireReviewer } from '../gates/review/require-reviewer.ts';
import type { Attempt } from '../loop/attempt.ts';
import { executorPrompt } from '../prompts/executor-prompt.ts';
import { parseEvidence } from '../prompts/parse-evidence.ts';
import { readAnswer } from '../prompts/read-answer.ts';
import { PROJECT } from '../workspaces/names.ts';
import { callAgent } from './call-agent.ts';
import { withLogsLent } from './lend-logs.ts';
import type { StepResult } from './step.ts';
import { runTaskCommand } from './task-command.ts';

/** Ends as soon as the agent has, so that its answer is on disk before its work is judged. */
export async function runExecutor(attempt: Attempt): Promise<StepResult> {
  const { task, settings, wording, mask } = attempt;
  await attempt.workspace.handOver();
  if (task.command) return runTaskCommand(attempt, task.command);
  const unfit = requireReviewer(attempt);
  if (unfit) return { verdict: unfit };
  const reply = await withLogsLent(attempt, () =>
    callAgent(attempt, 'executor', {
      prompt: executorPrompt(attempt),
      candidates: task.executors,
      allow: task.mode === 'review' ? task.allow : [...new Set(['edit' as const, ...task.allow])],
      // In the user's checkout, a shell could destroy what git has no copy of.
      shellInSandbox: task.mode !== 'review' && !attempt.pipeline.inPlace,
    }),
  );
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
  const { gaveUp, question, request, doubt } = readAnswer(mask(text), { isReview: task.mode === 'review' });
  if (gaveUp !== undefined) {
    const hint = 'Give it what it lacks, or change the task. Then run it again.';
    return { facts, verdict: blockIf({ cause: 'agent', reason: `the executor gave up: ${gaveUp}`, hint }) };
  }
  if (question !== undefined) {
    const reason = `the executor asks: ${question}`;
    const hint = 'Put your answer in the task’s prompt. Then run it again.';
    return { facts, verdict: blockIf({ cause: 'agent', asks: 'answer', reason, hint }) };
  }
  return {
    facts: [
      ...facts,
      {
        type: 'answered',
        evidence: parseEvidence(text, mask),
        request,
        doubt: doubt ?? earlierDoubt(attempt),
      },
    ],
    verdict: PASS,
  };
}

/** A repair answers only its own feedback, so it settles no doubt but one about the checks that it mends. */
function earlierDoubt(attempt: Attempt): string | undefined {
  const { doubt, feedback } = attempt.checkpoint();
  const isTested = feedback.some(({ from }) => from === 'checks');
  return doubt !== undefined && isTested ? readAnswer(doubt, { isTested }).doubt : doubt;
}
