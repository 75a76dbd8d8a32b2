import { TasukiError, type AgentSpec, type Prices } from '@tasuki/run-contracts';
import { hasKnownCost } from './cost.ts';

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
