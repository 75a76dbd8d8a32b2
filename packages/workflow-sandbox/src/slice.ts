import type { Problem } from '@tasuki/run-contracts';

/**
 * Returns a test of whether `ms` of work have been done since now. Both the clock and the CPU time must have
 * advanced that far, so time spent suspended or waiting for a core does not count.
 */
export function startSlice(ms: number): () => boolean {
  const startedAt = performance.now();
  const cpuAtStart = process.cpuUsage();
  return () => {
    if (performance.now() - startedAt < ms) return false;
    const { user, system } = process.cpuUsage(cpuAtStart);
    return (user + system) / 1000 >= ms;
  };
}

export function sliceProblem(ms: number): Problem {
  return {
    message: `The script computed for more than ${ms / 1000} s without waiting for an agent or a timer.`,
    hint: 'Look for a loop that never ends or a regular expression that backtracks.',
  };
}
