import { TasukiError, type Permission } from '@tasuki/run-contracts';
import { readDuration } from './fields.ts';
import type { AgentPicks } from './schedule.ts';

export type Strategy = 'critical-first' | 'fifo';
export type BusyPolicy = 'fail' | 'skip' | 'wait';

/** Which tasks a run takes. */
export type RunTarget =
  /** Interrupted tasks, then ready ones. Each completion starts a new round, up to `rounds`. */
  | { kind: 'auto'; strategy: Strategy; rounds: number }
  | { kind: 'task'; id: string; restart: boolean }
  /** Every task that is `doing`, or one that may be blocked too. */
  | { kind: 'resume'; id?: string; from?: 'executor' }
  /** Tasks that a limit deferred, and whose time has come. */
  | { kind: 'due' };

/** What keeps an unattended run within bounds. */
export interface RunLimits {
  maxCostUsd?: number;
  /** Epoch ms. No task starts after it. */
  until?: number;
  /** Launches stop after this many blocked tasks in a row. */
  maxFailures: number;
  /** Whether to wait out a usage limit, or to defer the task. */
  wait: boolean;
}

export interface RunMode {
  target: RunTarget;
  parallel: number;
  picks: AgentPicks;
  limits: RunLimits;
  checkBase: boolean;
}

export interface SharedRunFlags {
  agent?: string;
  by?: string;
  executorBy?: string;
  reporterBy?: string;
  model?: string;
  allow?: Permission[];
  parallel?: number;
  maxCost?: number;
  until?: string;
  maxFailures?: number;
  wait?: boolean;
  baseCheck?: boolean;
}

export interface ExecRunFlags extends SharedRunFlags {
  auto?: boolean;
  task?: string;
  strategy?: Strategy;
  loop?: boolean;
  maxRounds?: number;
  forceRestart?: boolean;
}

export interface ExecResumeFlags extends SharedRunFlags {
  task?: string;
  due?: boolean;
  resumeFrom?: 'executor';
}

const DEFAULT_MAX_FAILURES = 3;

export function parseRunFlags(flags: ExecRunFlags, now: number): RunMode {
  const { auto, task, loop, maxRounds, strategy = 'critical-first', forceRestart = false } = flags;
  if (!auto && task === undefined)
    refuse('Specify --auto or --task.', 'To run every task: tasuki exec run --auto --loop');
  if (auto && task !== undefined) refuse('Specify either --auto or a manual target, not both.');
  if (auto && flags.by !== undefined) refuse('--by requires a manual target; use --agent with --auto.');
  if (auto && forceRestart) refuse('--force-restart requires --task.');
  if (task !== undefined && (flags.parallel ?? 1) > 1)
    refuse('--parallel cannot be used with a manual target.');
  const rounds = loop ? (maxRounds ?? Infinity) : 1;
  return modeFor(
    task === undefined
      ? { kind: 'auto', strategy, rounds }
      : { kind: 'task', id: task, restart: forceRestart },
    flags,
    now,
  );
}

export function parseResumeFlags(flags: ExecResumeFlags, now: number): RunMode {
  if (flags.due && flags.task !== undefined) refuse('Specify either --due or --task, not both.');
  if (flags.resumeFrom && flags.task === undefined) refuse('--resume-from requires --task.');
  return modeFor(
    flags.due ? { kind: 'due' } : { kind: 'resume', id: flags.task, from: flags.resumeFrom },
    flags,
    now,
  );
}

function modeFor(target: RunTarget, flags: SharedRunFlags, now: number): RunMode {
  const executors = [flags.by, flags.executorBy, flags.agent].filter((name) => name !== undefined);
  if (flags.by !== undefined && flags.executorBy !== undefined)
    refuse('Specify either --by or --executor-by, not both.');
  if (executors.length > 1)
    refuse('--agent names the executor, and so do --by and --executor-by. Specify one.');
  return {
    target,
    parallel: flags.parallel ?? 1,
    picks: { executor: executors[0], reporter: flags.reporterBy, model: flags.model, allow: flags.allow },
    limits: {
      maxCostUsd: flags.maxCost,
      until: flags.until === undefined ? undefined : parseUntil(flags.until, now),
      maxFailures: flags.maxFailures ?? DEFAULT_MAX_FAILURES,
      wait: flags.wait ?? true,
    },
    checkBase: flags.baseCheck ?? true,
  };
}

/** A time of day means its next occurrence, in the user's zone. */
function parseUntil(text: string, now: number): number {
  const clock = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(text);
  if (clock) {
    const time = new Date(now);
    time.setHours(Number(clock[1]), Number(clock[2]), 0, 0);
    return time.getTime() > now ? time.getTime() : time.setDate(time.getDate() + 1);
  }
  const time = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(text)
    ? Date.parse(text)
    : now + (readDuration(text) ?? NaN);
  if (Number.isNaN(time))
    refuse(
      `--until cannot be "${text}".`,
      'Give a time such as 07:00, a date and time such as 2027-01-31T07:00, or a duration such as 8h.',
    );
  return time;
}

function refuse(message: string, hint?: string): never {
  throw new TasukiError('invalid_input', message, { hint });
}
