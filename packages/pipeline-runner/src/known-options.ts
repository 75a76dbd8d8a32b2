import type { PipelineExtensions, PipelineSettings } from '@tasuki/run-contracts';
import type { KnownOptions } from '@tasuki/run-system';
import type { PipelineOptions, TaskRunOptions } from './pipeline-types.ts';

export const PIPELINE_OPTIONS: KnownOptions<PipelineOptions> = {
  checkout: true,
  runsDir: true,
  settings: true,
  runAgent: true,
  requireReviewers: 'internal',
  commands: true,
  workers: true,
  env: true,
  onEvent: true,
  inPlace: true,
};
export const SETTINGS: KnownOptions<PipelineSettings> = {
  folder: true,
  fix: true,
  checks: true,
  checkConcurrency: true,
  checkSlotsDir: true,
  worktree: true,
  repairs: true,
  land: true,
  forge: true,
  protect: true,
  guard: true,
  review: true,
  agentMayCommit: true,
  coverageOnResume: true,
  reportFailedChecks: true,
  unscopedInPlace: true,
  products: true,
  records: true,
  sandbox: true,
  extensions: true,
  followChecks: 'internal',
};
export const EXTENSIONS: KnownOptions<PipelineExtensions> = {
  gates: true,
  landers: true,
  openRecords: true,
  findForeignRun: true,
  layout: true,
  wording: true,
};
export const TASK_RUN_OPTIONS: KnownOptions<TaskRunOptions> = {
  signal: true,
  stopWaiting: true,
  mayLand: true,
  startFrom: true,
  needsOf: true,
  redo: true,
  closes: true,
  checks: true,
  checkBase: true,
  resumeFrom: true,
  restart: true,
  carry: true,
  beforeProjectMerge: true,
  afterProjectMerge: true,
};
