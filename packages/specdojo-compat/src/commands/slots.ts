import type { ExecDefaultsConfig } from '../types/agents.ts';
import { DEFAULT_MAX_RUNS } from '@tasuki/run-options';
import { execDefaultsSchema, locksDirOf, RosterSelector, specDojoOutput } from '@tasuki/specdojo/internal';
import { poolsAt } from '@tasuki/schedule-runner/internal';

export function formatExecSlotsReport(executionPath: string, execDefaults: ExecDefaultsConfig): string {
  // The schema drops a limit that is no positive integer.
  const defaults = execDefaultsSchema.parse(execDefaults);
  const pools = poolsAt({
    locksDir: locksDirOf(executionPath),
    runs: defaults.run?.max_concurrent_runs ?? DEFAULT_MAX_RUNS,
    providers: new RosterSelector(undefined, defaults).providerLimits,
    checks: defaults.pipeline?.parent_validation_concurrency ?? 1,
  });
  return `${specDojoOutput.describePools(pools, Boolean(defaults.pipeline?.parent_validations?.length))}\n`;
}
