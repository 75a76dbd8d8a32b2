import { PASS } from '@tasuki/run-contracts';
import type { Attempt } from '../loop/attempt.ts';
import type { StepResult } from './step.ts';

export async function cleanUp({ workspace }: Attempt): Promise<StepResult> {
  await workspace.remove();
  return { verdict: PASS };
}
