import { findSandboxProblem } from '@tasuki/command-sandbox';
import type { Project } from '@tasuki/run-options';
import type { Finding } from './finding.ts';

/** It starts one, since only that shows whether the system allows it. */
export async function examineSandbox({ checkout, env, pipeline, roster }: Project): Promise<Finding[]> {
  const topic = 'sandbox';
  if (pipeline.sandbox === 'off') return [{ topic, status: 'ok', message: 'off, as the config says' }];
  const problem = await findSandboxProblem({ checkout, env });
  if (!problem)
    return [
      { topic, status: 'ok', message: 'on: agents’ shells, set-up, fixes, hooks and checks run in it' },
    ];
  const status = roster[0]?.spec.sandbox ? 'fault' : 'warning';
  return [{ topic, status, message: problem.message, hint: problem.hint }];
}
