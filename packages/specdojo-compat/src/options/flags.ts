import type { ExecDefaultsConfig } from '../types/agents.ts';
import { checkRunFlags, parseBusyPolicy, usesWorktree, type BusyPolicy } from '@tasuki/run-options';

/** The flags of `exec run`, `exec resume` and `exec cycle`, unparsed. */
export type RunOpts = {
  project?: string;
  by?: string;
  strategy?: string;
  execDefaults?: string;
  agentConfig?: string;
  dryRun?: boolean;
  auto?: boolean;
  task?: string;
  deliverable?: string;
  plan?: string;
  register?: string | string[];
  registerFilter?: boolean;
  registerTypes?: string;
  registerPriorities?: string;
  registerStatuses?: string;
  registerLimit?: string;
  job?: string;
  input?: string | string[];
  scheduledAt?: string;
  jobTrigger?: string;
  registerCommit?: boolean;
  onFailure?: string;
  resume?: boolean;
  resumeFrom?: string;
  forceRestart?: boolean;
  worktree?: boolean;
  inPlace?: boolean;
  trackState?: boolean;
  archiveOnSuccess?: boolean;
  editBy?: string;
  reviewBy?: string;
  executorBy?: string;
  reporterBy?: string;
  loop?: boolean;
  maxRounds?: string;
  parallel?: string;
  worktreeBase?: string;
  due?: boolean;
  ifBusy?: string;
  join?: boolean;
  cycleRebuildStaleTracks?: boolean;
};

export function parseExecRunBusyPolicy(value: string | undefined): BusyPolicy {
  return parseBusyPolicy(value);
}

export function resolveRegisterWorktree(
  opts: Pick<RunOpts, 'worktree' | 'inPlace'>,
  execDefaults: ExecDefaultsConfig,
): boolean {
  const flags = { worktree: opts.worktree || undefined, inPlace: opts.inPlace };
  const worktree = usesWorktree(flags, execDefaults.run?.register_execution === 'worktree');
  checkRunFlags({ ...flags, register: [] }, { register: true, worktree, parallel: 1 });
  return worktree;
}

export function isRegisterPipelineRequested(opts: Pick<RunOpts, 'executorBy' | 'reporterBy'>): boolean {
  return Boolean(opts.executorBy || opts.reporterBy);
}
