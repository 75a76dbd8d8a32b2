import type { CallRef, IssuedRecord, Problem, ReplayRule } from '@tasuki/run-contracts';
import { drivePlan } from './drive-plan.ts';
import type { History, RecordedCall } from './history.ts';
import type { ResumeOptions } from './options.ts';
import { findRun, planResume } from './plan.ts';
import { Tally, type FailedCall } from './tally.ts';
import { withSandbox } from './with-sandbox.ts';

type NamedCall = Pick<CallRef, 'label' | 'phase'>;

export interface ResumePreview {
  runId: string;
  /** Calls whose recorded answers would be used. */
  kept: NamedCall[];
  /** Failures that the script would be given without a new try. */
  failures: FailedCall[];
  /** Where the run goes live. What follows from these is live too, and cannot be known yet. */
  live: (NamedCall & { reason: string })[];
  /** Answers of the last attempt that would not be used. */
  dropped: NamedCall[];
  /** Set if the script would throw before it needs a live call. */
  problem?: Problem;
  notices: string[];
}

/** Replays a run as `resumeWorkflow` would, up to its first live calls. Writes and spends nothing. */
export function previewResume(runId: string, options: ResumeOptions = {}): Promise<ResumePreview> {
  return withSandbox(async (sandbox) => {
    const plan = await planResume(findRun(runId, options), options);
    const explain = missExplainer(plan.history, plan.settings.replay);
    const kept = new Map<number | undefined, NamedCall>();
    const live = new Map<number, ResumePreview['live'][number]>();
    const tally = new Tally((event) => {
      if (event.type === 'call_ended' && event.state === 'cached') kept.set(event.callId, nameOf(event));
    });

    const end = await drivePlan(plan, sandbox, tally, {
      live: {
        add: ({ requestId, issued }, earlier) =>
          live.set(requestId, { ...nameOf(issued), reason: explain(issued, earlier) }),
        clearTimer: (requestId) => live.delete(requestId),
        next: () => Promise.resolve(undefined),
      },
      record: () => {},
      storeChild: () => Promise.resolve(),
      emit: () => {},
    });

    return {
      runId,
      kept: [...kept.values()],
      failures: tally.failures,
      live: end.status === 'waiting' ? [...live.values()] : [],
      dropped: lastAnswers(plan.history)
        .filter(({ id }) => !kept.has(id))
        .map(nameOf),
      problem: end.status === 'failed' ? end.problem : undefined,
      notices: plan.notices,
    };
  });
}

function missExplainer(
  { calls }: History,
  rule: ReplayRule,
): (issued: IssuedRecord, earlier?: RecordedCall) => string {
  const recorded = [...calls.values()].map(({ issued }) => issued);
  const identities = new Set(recorded.map(({ content, options }) => `${content}/${options}`));
  const contents = new Set(recorded.map(({ content }) => content));
  const hadDiff = recorded.some(({ kind }) => kind === 'diff');

  return ({ kind, content, options }, earlier) => {
    if (earlier?.retry) return 'it failed last time';
    if (earlier && !earlier.settled) return 'it had not finished';
    if (earlier)
      return rule === 'prefix'
        ? 'it was issued after the first break'
        : 'it follows results that it was not made with';
    if (identities.has(`${content}/${options}`)) return 'it was not made at this point before';
    if (kind === 'diff' && hadDiff) return 'the diff has changed';
    if (kind !== 'agent') return 'it is new';
    return contents.has(content)
      ? 'its options, permissions or agent type changed'
      : 'its prompt is new or edited';
  };
}

function lastAnswers({ calls, attempts }: History): IssuedRecord[] {
  const lastAttempt = attempts.length - 1;
  return [...calls.values()]
    .filter(
      ({ issued, settled, positions }) =>
        issued.kind === 'agent' && settled && !settled.failure && positions.has(lastAttempt),
    )
    .map(({ issued }) => issued);
}

function nameOf({ label, phase }: NamedCall): NamedCall {
  return { label, phase };
}
