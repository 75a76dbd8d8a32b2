import type { Permission } from '@tasuki/run-contracts';
import type { KnownOptions } from '@tasuki/run-system';

// The flags as the command line gives them. `run-mode.ts` turns them into modes.

export type Strategy = 'critical-first' | 'fifo';

export interface SharedRunFlags {
  agent?: string;
  by?: string;
  editBy?: string;
  reviewBy?: string;
  executorBy?: string;
  reporterBy?: string;
  model?: string;
  allow?: Permission[];
  parallel?: number | string;
  maxCost?: number;
  until?: string;
  maxFailures?: number;
  wait?: boolean;
  baseCheck?: boolean;
}

export interface ExecRunFlags extends SharedRunFlags {
  auto?: boolean;
  strategy?: Strategy;
  loop?: boolean;
  maxRounds?: number;
  watch?: boolean;
  issues?: string;

  task?: string;
  deliverable?: string;
  plan?: string;
  worktree?: boolean;
  inPlace?: boolean;
  trackState?: boolean;
  archiveOnSuccess?: boolean;
  forceRestart?: boolean;

  register?: string[];
  registerFilter?: boolean;
  registerTypes?: string;
  registerPriorities?: string;
  registerStatuses?: string;
  registerLimit?: string;
  registerCommit?: boolean;
  onFailure?: string;
  resume?: boolean;
  resumeFrom?: string;
  join?: boolean;

  job?: string;
  input?: string[];
  scheduledAt?: string;
  jobTrigger?: string;
}

export interface ExecResumeFlags extends SharedRunFlags {
  task?: string;
  due?: boolean;
  resumeFrom?: 'executor';
}

const SHARED_FLAGS: KnownOptions<SharedRunFlags> = {
  agent: true,
  by: true,
  editBy: true,
  reviewBy: true,
  executorBy: true,
  reporterBy: true,
  model: true,
  allow: true,
  parallel: true,
  maxCost: true,
  until: true,
  maxFailures: true,
  wait: true,
  baseCheck: true,
};

export const RUN_FLAGS: KnownOptions<ExecRunFlags> = {
  ...SHARED_FLAGS,
  auto: true,
  strategy: true,
  loop: true,
  maxRounds: true,
  watch: true,
  issues: true,
  task: true,
  deliverable: true,
  plan: true,
  worktree: true,
  inPlace: true,
  trackState: true,
  archiveOnSuccess: true,
  forceRestart: true,
  register: true,
  registerFilter: true,
  registerTypes: true,
  registerPriorities: true,
  registerStatuses: true,
  registerLimit: true,
  registerCommit: true,
  onFailure: true,
  resume: true,
  resumeFrom: true,
  join: true,
  job: true,
  input: true,
  scheduledAt: true,
  jobTrigger: true,
};

export const RESUME_FLAGS: KnownOptions<ExecResumeFlags> = {
  ...SHARED_FLAGS,
  task: true,
  due: true,
  resumeFrom: true,
};

/** The parsers refuse a flag that they would ignore. This leaves out a command's others, such as `--json`. */
export function runFlagsIn<Flags extends ExecRunFlags | ExecResumeFlags>(flags: Flags): Flags {
  const known = { ...RUN_FLAGS, ...RESUME_FLAGS };
  return Object.fromEntries(Object.entries(flags).filter(([name]) => Object.hasOwn(known, name))) as Flags;
}
