import type { Permission } from '@tasuki/run-contracts';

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
