import { TasukiError, type AgentSpec, type Price, type Prices } from '@tasuki/run-contracts';
import { chooseModel, namesOf } from '../backends/models.ts';
import { capabilitiesOf, findBackend, type Backends } from '../backends/registry.ts';

/** A spending cap that cannot see a cost would never stop anything, so it is refused. */
export function requireKnownCost(agents: readonly AgentSpec[], prices: Prices): void {
  const unpriced = agents.find((agent) => !hasKnownCost(agent, prices));
  if (!unpriced) return;
  const key = unpriced.model ?? unpriced.name;
  throw new TasukiError(
    'invalid_input',
    `--max-cost needs a price for agent "${unpriced.name}", and none is known`,
    {
      hint: `Add "prices: { ${key}: { input: …, output: … } }" to .tasuki/config.yaml, in US dollars per million tokens.`,
    },
  );
}

/** Whether the backend reports its cost, or the agent has a price. */
export function hasKnownCost(agent: AgentSpec, prices: Prices, backends?: Backends): boolean {
  return capabilitiesOf(agent, backends).reportsCost || priceOf(agent, prices, backends) !== undefined;
}

/** By the id or alias of the agent's model, or else by its name. */
export function priceOf(agent: AgentSpec, prices: Prices, backends?: Backends): Price | undefined {
  const model = chooseModel(findBackend(agent, backends), agent);
  const names = [...(model === undefined ? [] : namesOf(model)), agent.name];
  const name = names.find((candidate) => Object.hasOwn(prices, candidate));
  return name === undefined ? undefined : prices[name];
}
