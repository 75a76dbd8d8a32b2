import { addUsage, noUsage, type Usage } from './usage.ts';

/** Adds up usage. One unknown cost makes the sum unknown, so a cap counts the part that is known. */
export class CostMeter {
  usage: Usage = noUsage;
  #knownCostUsd = 0;

  add(usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
    this.#knownCostUsd += usage.costUsd ?? 0;
  }

  /** Says so, once the cost has reached the cap. */
  overCap(capUsd = Infinity): string | undefined {
    if (this.#knownCostUsd < capUsd) return undefined;
    return `the run has cost $${Number(this.#knownCostUsd.toPrecision(4))}, and its cap is $${capUsd}`;
  }
}
