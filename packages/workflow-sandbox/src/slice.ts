import type { Problem } from '@tasuki/run-contracts';

/** About what it costs the sandbox, and not the script, to pass on one request or reply. */
const MS_PER_MESSAGE = 0.2;

/** How many requests and replies the current step has passed on. Both threads see the same counter. */
export type MessageCounter = Int32Array;

export function createMessageCounter(): MessageCounter {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

/**
 * Returns a test of whether the script has done `ms` of its own work since now. Both the clock and the CPU time
 * must have advanced that far, so time spent suspended or waiting for a core does not count.
 */
export function startSlice(ms: number, messages: MessageCounter): () => boolean {
  const startedAt = performance.now();
  // Reading it is a system call, and most steps end before their first test.
  let cpuAtStart: NodeJS.CpuUsage | undefined;
  return () => {
    cpuAtStart ??= process.cpuUsage();
    const allowedMs = ms + Atomics.load(messages, 0) * MS_PER_MESSAGE;
    if (performance.now() - startedAt < allowedMs) return false;
    const { user, system } = process.cpuUsage(cpuAtStart);
    return (user + system) / 1000 >= allowedMs;
  };
}

export function sliceProblem(ms: number): Problem {
  return {
    message: `The script computed for more than ${ms / 1000} s without waiting for an agent or a timer.`,
    hint: 'Look for a loop that never ends or a regular expression that backtracks.',
  };
}
