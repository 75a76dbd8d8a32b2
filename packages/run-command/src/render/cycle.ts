import type { CycleEvent } from '@tasuki/operations';

type StepStart = Extract<CycleEvent, { type: 'step_started' }>;

/** Steps 2 and 3 are those of the project's upkeep. */
const STEPS: Record<StepStart['step'], string> = {
  resume: '1/5: resume due limit-deferred tasks',
  refresh: '4/5: exec validate, exec refresh',
  auto: '5/5: exec run --auto',
};

export function describeCycleStep({ step }: StepStart): string {
  return `[cycle] step ${STEPS[step]}`;
}
