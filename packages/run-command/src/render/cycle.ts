import { basename } from 'node:path';
import type { CycleEvent, TrackEvent } from '@tasuki/operations';

type StepStart = Extract<CycleEvent, { type: 'step_started' }>;

const STEPS: Record<StepStart['step'], string> = {
  resume: '1/5: resume due limit-deferred tasks',
  index: '2/5: index build',
  refresh: '4/5: exec validate, exec refresh',
  auto: '5/5: exec run --auto',
};

export function describeCycleStep(event: StepStart | TrackEvent): string {
  if (event.type === 'step_started') return `[cycle] step ${STEPS[event.step]}`;
  return event.type === 'track_started'
    ? `[cycle] step 3/5: rebuild stale schedule track ${basename(event.strategyFile)} (${event.reason})`
    : `[cycle] schedule build failed for track ${event.track} — aborting auto step`;
}
