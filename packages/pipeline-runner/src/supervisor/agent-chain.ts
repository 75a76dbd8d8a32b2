import { providerOf } from '@tasuki/agent-runner';
import {
  noUsage,
  type AgentCall,
  type AgentEvent,
  type AgentOutcome,
  type Usage,
} from '@tasuki/run-contracts';
import { providerPool } from '@tasuki/run-options';
import { makeIgnoredFolder, waitForSlot, type Lock } from '@tasuki/run-system';

// The decorators that a supervisor puts around its agents. A call that one of them holds back ends as `cancelled`.

export interface SupervisedCall extends AgentCall {
  /** Told what the call spends, as soon as that is known. */
  onSpent?: (usage: Usage) => void;
  /** Ends the wait for a slot. A call that has one goes on. */
  leaveQueue?: AbortSignal;
  /** A worker already has the call, which is paid for whether or not its result is taken. */
  isUnderWay?: boolean;
}

export type RunSupervised = (call: SupervisedCall) => Promise<AgentOutcome>;
export type Decorator = (next: RunSupervised) => RunSupervised;

export function unlessCapped(spentCap: () => string | undefined): Decorator {
  return (next) => (call) => {
    const cap = call.isUnderWay ? undefined : spentCap();
    return cap === undefined ? next(call) : Promise.resolve(notStarted(call, cap));
  };
}

/** Holds one of the slots that all processes on the project share, if the call's first agent has a `concurrency`. */
export function inProviderSlot(locksDir: string): Decorator {
  /** Only the first in line polls. So calls start in their order, and other processes get their share. */
  const lastInLine = new Map<string, Promise<unknown>>();

  const takeSlot = (call: SupervisedCall, provider: string, limit: number): Promise<Lock | undefined> => {
    const ahead = lastInLine.get(provider);
    if (!ahead) makeIgnoredFolder(locksDir);
    const signal = AbortSignal.any([call.signal ?? [], call.leaveQueue ?? []].flat());
    const claim = { actor: `provider:${provider}`, label: call.env?.TASUKI_TASK_ID };
    const turn = untilSettled(ahead, signal).then(() =>
      waitForSlot(providerPool(locksDir, provider), limit, claim, signal),
    );
    lastInLine.set(
      provider,
      Promise.allSettled([ahead, turn]).then(() => {}),
    );
    return turn;
  };

  return (next) => async (call) => {
    const [first] = call.candidates;
    if (first?.concurrency === undefined || call.isUnderWay) return next(call);
    const slot = await takeSlot(call, providerOf(first), first.concurrency);
    return slot ? next(call).finally(() => slot.release()) : notStarted(call);
  };
}

/** Counts what a call spends as it goes, or at its end if its runner tells nothing before. */
export function metered(count: (usage: Usage) => void): Decorator {
  return (next) =>
    async ({ onSpent, leaveQueue: _leaveQueue, isUnderWay: _isUnderWay, ...call }) => {
      let hasReportedUsage = false;
      const spend = (usage: Usage): void => {
        hasReportedUsage = true;
        onSpent?.(usage);
        count(usage);
      };
      const onEvent = (event: AgentEvent): void => {
        if (event.type === 'agent_spent') spend(event.usage);
        call.onEvent?.(event);
      };
      const outcome = await next({ ...call, onEvent });
      if (!hasReportedUsage) spend(outcome.usage);
      return outcome;
    };
}

function notStarted({ candidates }: AgentCall, cap?: string): AgentOutcome {
  return { status: 'cancelled', cap, agent: candidates[0]?.name ?? '', usage: noUsage, launches: 0 };
}

function untilSettled(work: Promise<unknown> | undefined, signal: AbortSignal): Promise<void> {
  if (!work || signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const end = (): void => {
      signal.removeEventListener('abort', end);
      resolve();
    };
    signal.addEventListener('abort', end);
    work.then(end, end);
  });
}
