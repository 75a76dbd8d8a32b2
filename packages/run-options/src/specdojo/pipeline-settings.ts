import type { PipelineSettings } from '@tasuki/run-contracts';
import type { Layout } from './config.ts';
import { VALIDATION_SCRIPTS, validationLabel, type ExecDefaults } from './exec-defaults.ts';

const VALIDATION_TIMEOUT_MS = 10 * 60_000;

/** How SpecDojo runs a task, as settings. `own` are those of `.tasuki/config.yaml`. */
export function pipelineSettings(
  layout: Layout,
  defaults: ExecDefaults,
  own: PipelineSettings,
): PipelineSettings {
  return {
    ...own,
    checks: (defaults.pipeline?.parent_validations ?? []).map((entry) => ({
      id: validationLabel(entry),
      command: `npm run ${VALIDATION_SCRIPTS.get(typeof entry === 'string' ? entry : entry.id)}`,
      timeoutMs: VALIDATION_TIMEOUT_MS,
    })),
    checkConcurrency: defaults.pipeline?.parent_validation_concurrency ?? 1,
    worktree: { ...own.worktree, baseDir: layout.worktreeBase },
    repairs: 0,
    land: 'merge',
    agentMayCommit: false,
    coverageOnResume: true,
    reportFailedChecks: true,
  };
}
