import type { Price, Usage } from '@tasuki/run-contracts';

/** What a backend reports. The three kinds of input token do not overlap. */
export interface ReportedUsage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** Absent: left to the prices. `null`: tokens were spent that the backend did not count. */
  costUsd?: number | null;
}

export const noTokens: Readonly<ReportedUsage> = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

export function toUsage(reported: ReportedUsage, price: Price | undefined): Usage {
  return {
    inputTokens: reported.input + reported.cacheRead + reported.cacheWrite,
    outputTokens: reported.output,
    costUsd: reported.costUsd === undefined && price ? costAt(price, reported) : (reported.costUsd ?? null),
  };
}

/** Adds `b` to `a`, or with a `sign` of -1 takes it away. The cost is known only if `a`'s is. */
export function combine(a: ReportedUsage, b: ReportedUsage, sign: 1 | -1 = 1): ReportedUsage {
  return {
    input: a.input + sign * b.input,
    cacheRead: a.cacheRead + sign * b.cacheRead,
    cacheWrite: a.cacheWrite + sign * b.cacheWrite,
    output: a.output + sign * b.output,
    costUsd: typeof a.costUsd === 'number' ? a.costUsd + sign * (b.costUsd ?? 0) : a.costUsd,
  };
}

/** Reads the `usage` of a message of Anthropic's API. */
export function reportedUsageOf(usage: {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
}): ReportedUsage {
  return {
    input: usage.input_tokens,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
    output: usage.output_tokens,
  };
}

function costAt(price: Price, { input, cacheRead, cacheWrite, output }: ReportedUsage): number {
  const cached =
    cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (input * price.input + cached + output * price.output) / 1e6;
}
