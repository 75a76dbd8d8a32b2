import { blockIf, PASS } from '@tasuki/run-contracts';
import { commitThroughGates } from '../gates/run-gates.ts';
import type { Attempt } from '../loop/attempt.ts';
import { parseReport } from '../prompts/parse-report.ts';
import { reporterPrompt } from '../prompts/reporter-prompt.ts';
import { callAgent } from './call-agent.ts';
import type { StepResult } from './step.ts';

const FORMAT_TRIES = 3;

/** Has a second agent describe the work. Its words never decide the outcome, and its edits never land. */
export async function runReporter(attempt: Attempt): Promise<StepResult> {
  const { task, workspace, mask } = attempt;
  const verdict = await commitThroughGates(attempt);
  if (verdict.kind !== 'pass') return { verdict };

  workspace.expectLeftovers?.();
  let problem: string | undefined;
  for (let tries = 0; tries < FORMAT_TRIES; tries++) {
    const prompt = reporterPrompt(attempt, problem);
    const reply = await callAgent(attempt, 'reporter', { prompt, candidates: task.reporters });
    if (reply.verdict) return reply;
    const parsed = parseReport(mask(reply.text), task.mode);
    if (parsed.report) {
      await attempt.record(...reply.facts, { type: 'reported', report: parsed.report });
      await workspace.restore();
      return { verdict: PASS };
    }
    await attempt.record(...reply.facts);
    problem = parsed.problem;
  }
  const reason = `reporter output invalid after ${FORMAT_TRIES} format attempts: ${problem}`;
  return { verdict: blockIf({ cause: 'agent', reason, hint: 'Resuming runs only the reporter again.' }) };
}
