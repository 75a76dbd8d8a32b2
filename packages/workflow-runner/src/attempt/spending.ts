import {
  addUsage,
  noUsage,
  type CallFailure,
  type CostMeter,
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
  readonly #caps: Pick<WorkflowSettings, 'budget' | 'maxCostUsd'>;
  readonly #meter: CostMeter;

  constructor({ spent }: History, caps: WorkflowSettings) {
    this.#meter = spent;
    this.#caps = caps;
  }

  /** Over all attempts. */
  get total(): Usage {
    return this.#meter.usage;
  }

  add(usage: Usage): void {
    this.attempt = addUsage(this.attempt, usage);
    this.#meter.add(usage);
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
    const message = this.#meter.overCap(this.#caps.maxCostUsd);
    if (message === undefined) return undefined;
    return {
      status: 'paused',
      cause: 'cost',
      problem: { message, hint: 'Resume with a higher --max-cost.' },
    };
  }
}
