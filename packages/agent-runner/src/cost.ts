import type { AgentSpec, Price, Prices, Usage } from '@tasuki/run-contracts';
import { chooseModel, namesOf } from './models.ts';

/** What a backend reports. The three kinds of input token do not overlap. */
export interface Spending {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** Absent: left to the prices. `null`: tokens were spent that the backend did not count. */
  costUsd?: number | null;
}

export const noTokens: Readonly<Spending> = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

/** Whether the backend reports its cost, or the agent's model (by id or alias) or name is priced. */
export function hasKnownCost(agent: AgentSpec, prices: Prices): boolean {
  return agent.backend === 'claude' || priceOf(agent, prices) !== undefined;
}

export function priceOf(agent: AgentSpec, prices: Prices): Price | undefined {
  const model = chooseModel(agent);
  const names = [...(model === undefined ? [] : namesOf(model)), agent.name];
  const name = names.find((candidate) => Object.hasOwn(prices, candidate));
  return name === undefined ? undefined : prices[name];
}

export function toUsage(spending: Spending, price: Price | undefined): Usage {
  return {
    inputTokens: spending.input + spending.cacheRead + spending.cacheWrite,
    outputTokens: spending.output,
    costUsd: spending.costUsd === undefined && price ? costAt(price, spending) : (spending.costUsd ?? null),
  };
}

/** Adds `b` to `a`, or with a `sign` of -1 takes it away. The cost is known only if `a`'s is. */
export function combine(a: Spending, b: Spending, sign: 1 | -1 = 1): Spending {
  return {
    input: a.input + sign * b.input,
    cacheRead: a.cacheRead + sign * b.cacheRead,
    cacheWrite: a.cacheWrite + sign * b.cacheWrite,
    output: a.output + sign * b.output,
    costUsd: typeof a.costUsd === 'number' ? a.costUsd + sign * (b.costUsd ?? 0) : a.costUsd,
  };
}

/** Reads the `usage` of a message of Anthropic's API. */
export function spendingOf(usage: {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
}): Spending {
  return {
    input: usage.input_tokens,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
    output: usage.output_tokens,
  };
}

function costAt(price: Price, { input, cacheRead, cacheWrite, output }: Spending): number {
  const cached =
    cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (input * price.input + cached + output * price.output) / 1e6;
}
