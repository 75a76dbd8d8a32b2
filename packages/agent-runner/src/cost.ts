import type { AgentSpec, Price, Prices, Usage } from '@tasuki/run-contracts';
import { chooseModel, namesOf } from './models.ts';

/** What a backend reports. The three kinds of input token do not overlap. */
export interface Spending {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  costUsd?: number;
}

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
    costUsd: spending.costUsd ?? (price ? costAt(price, spending) : null),
  };
}

function costAt(price: Price, { input, cacheRead, cacheWrite, output }: Spending): number {
  const cached =
    cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (input * price.input + cached + output * price.output) / 1e6;
}
