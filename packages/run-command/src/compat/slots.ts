import type { ExecDefaultsConfig } from '@tasuki/run-contracts/compat';
import { DEFAULT_MAX_RUNS, execDefaultsSchema, locksDirOf, RosterStaffing } from '@tasuki/run-options/compat';
import { poolsAt } from '@tasuki/schedule-runner/compat';
import { describeSpecDojoPools } from '../render/pools.ts';

export function formatExecSlotsReport(executionPath: string, execDefaults: ExecDefaultsConfig): string {
  // The schema drops a limit that is no positive integer.
  const defaults = execDefaultsSchema.parse(execDefaults);
  const pools = poolsAt({
    locksDir: locksDirOf(executionPath),
    runs: defaults.run?.max_concurrent_runs ?? DEFAULT_MAX_RUNS,
    providers: new RosterStaffing(undefined, defaults).providerLimits,
    checks: defaults.pipeline?.parent_validation_concurrency ?? 1,
  });
  return `${describeSpecDojoPools(pools, Boolean(defaults.pipeline?.parent_validations?.length))}\n`;
}
