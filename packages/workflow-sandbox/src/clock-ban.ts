export const CLOCK_HINT = 'Pass the time or a seed in through `args`, or vary prompts by their index.';

export function describeClockBan(call: string): string {
  return `${call} is not available in a workflow script, because a resumed run must repeat the same calls.`;
}
