import {
  addUsage,
  noUsage,
  type CallFailure,
  type Usage,
  type WorkflowSettings,
} from '@tasuki/run-contracts';
import type { History } from '../replay/history.ts';
import type { Stop } from './stops.ts';

/**
 * What a run has spent, against its caps. A cap is tested when a call is about to start, so the
 * most that a run can overshoot is the calls that are then in flight.
 */
export class Spending {
  attempt: Usage = noUsage;
  total: Usage;
  readonly #caps: Pick<WorkflowSettings, 'budget' | 'maxCostUsd'>;
  #knownCostUsd: number;

  constructor({ usage, knownCostUsd }: History, caps: WorkflowSettings) {
    this.total = usage;
    this.#knownCostUsd = knownCostUsd;
    this.#caps = caps;
  }

  add(usage: Usage): void {
    this.attempt = addUsage(this.attempt, usage);
    this.total = addUsage(this.total, usage);
    this.#knownCostUsd += usage.costUsd ?? 0;
  }

  /** What becomes of a call that would start an agent now, if a cap forbids that. */
  refusal(): { failure: CallFailure } | Stop | undefined {
    const failure = this.#overBudget();
    return failure ? { failure } : this.#overCost();
  }

  #overBudget(): CallFailure | undefined {
    const { budget = Infinity } = this.#caps;
    if (this.total.outputTokens < budget) return undefined;
    return {
      kind: 'budget',
      message: `the budget of ${budget} output tokens is spent. To go on, resume with a higher --budget.`,
    };
  }

  #overCost(): Stop | undefined {
    const { maxCostUsd = Infinity } = this.#caps;
    if (this.#knownCostUsd < maxCostUsd) return undefined;
    const message = `the run has cost $${Number(this.#knownCostUsd.toPrecision(4))}, and its cap is $${maxCostUsd}`;
    return {
      status: 'paused',
      cause: 'cost',
      problem: { message, hint: 'Resume with a higher --max-cost.' },
    };
  }
}
