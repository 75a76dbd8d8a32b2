import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exitCodes, type AgentCall, type JsonValue } from '@tasuki/run-contracts';
import { resumeWorkflow, runWorkflow } from '@tasuki/operations';
import type { WorkflowOptions } from '@tasuki/workflow-runner';
import { showProgress } from '../render/progress.ts';
import { showWorkflowReport } from '../render/workflow-report.ts';
import type { Session } from '../session.ts';
import { CART } from './sample-repository.ts';
import { scriptedAgent } from './scripted-agent.ts';

const CHANGED_CART = CART.replace(
  'for (const item of items) sum += item.price;',
  'for (let i = 1; i < items.length; i++) sum += items[i].price * items[i].count;',
);

const REAL_CLAIM = {
  file: 'cart.mjs',
  line: 3,
  severity: 'high',
  title: 'The first item is never counted',
  detail: 'The loop starts at 1, so a cart with one item totals 0.',
  fix: 'Start the loop at 0.',
};

const FALSE_CLAIM = {
  file: 'cart.mjs',
  line: 3,
  severity: 'low',
  title: 'The length is read on every pass',
  detail: 'Large carts may be slow.',
};

/** Reviews an uncommitted change, then resumes the run to show that nothing is paid for twice. */
export async function demoReview(session: Session): Promise<number> {
  const { cwd, env } = session;
  const options = (): WorkflowOptions => ({
    cwd,
    env,
    runAgent: scriptedAgent(answer),
    signal: session.interruption(),
    onEvent: showProgress(session),
  });
  writeFileSync(join(cwd, 'cart.mjs'), CHANGED_CART);

  session.tell('\n$ tasuki workflow run review-changes');
  const first = await runWorkflow({ name: 'review-changes' }, options());
  showWorkflowReport(session, first);
  if (first.status !== 'completed') return exitCodes[first.status];

  session.tell(`\n$ tasuki workflow resume ${first.runId}`);
  const second = await resumeWorkflow(first.runId, options());
  showWorkflowReport(session, second);
  writeFileSync(join(cwd, 'cart.mjs'), CART);
  return exitCodes[second.status];
}

function answer({ prompt }: AgentCall): JsonValue {
  if (prompt.startsWith('You are a sceptic'))
    return { real: prompt.includes(REAL_CLAIM.title), reason: 'Scripted.' };
  if (prompt.includes('correctness auditor')) return { findings: [REAL_CLAIM] };
  return { findings: prompt.includes('performance auditor') ? [FALSE_CLAIM] : [] };
}
