import { DEFAULT_MAX_FAILURES, type RunMode } from './run-mode.ts';

/** The flags that give a later `exec run` or `exec resume` of one task this run's caps and agents. */
export function keptFlags({ limits, picks, checkBase }: Omit<RunMode, 'target'>): string[] {
  const { maxCostUsd, until, maxFailures, wait } = limits;
  // A list of agents names register items, each of which remembers its own.
  const executor = picks.executor?.includes('=') ? undefined : picks.executor;
  const values = {
    'max-cost': maxCostUsd,
    // A duration would begin anew.
    until: until !== undefined && Number.isFinite(until) ? timeOf(until) : undefined,
    'max-failures': maxFailures === DEFAULT_MAX_FAILURES ? undefined : maxFailures,
    [picks.staged && !picks.reporter ? 'executor-by' : 'agent']: executor,
    'reporter-by': picks.reporter?.includes('=') ? undefined : picks.reporter,
    'edit-by': picks.byMode?.edit,
    'review-by': picks.byMode?.review,
    model: picks.model,
    allow: picks.allow?.join() || undefined,
  };
  return [
    ...Object.entries(values).flatMap(([flag, value]) =>
      value === undefined ? [] : [`--${flag}`, String(value)],
    ),
    ...(wait ? [] : ['--no-wait']),
    ...(checkBase ? [] : ['--no-base-check']),
  ];
}

function timeOf(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+Z$/, 'Z');
}
