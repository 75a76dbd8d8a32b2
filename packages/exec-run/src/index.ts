export { executeAgent, isRateLimitError, type AgentExecution } from '@tasuki/agent-runner/compat';
export {
  buildExecutorPrompt,
  downgradeUnfilledResult,
  extractBlockReason,
  resolveResumedCoverageTargets,
  runCompletionDrivenWorkerPool,
  runConfiguredParentValidationBatch,
  runConfiguredParentValidations,
  type CompletionDrivenWorkerPoolResult,
  type ParentValidationRunOptions,
} from '@tasuki/pipeline-runner/compat';
export {
  commitRegisterItemChanges,
  commitSubject,
  parseRegisterExecutorSelection,
  registerStatePaths,
  type RegisterExecutorSelection,
} from '@tasuki/register-runner/compat';
export {
  formatExecSlotsReport,
  rebuildStaleGeneratedTracksForCycle,
  registerCycleCommand,
  registerResumeCommand,
  registerRunCommand,
  registerSlotsCommand,
  type CycleScheduleRebuildResult,
} from '@tasuki/run-command/compat';
export type { RunResult } from '@tasuki/run-contracts/compat';
export {
  buildTaskPhaseMap,
  executorRequirements,
  expandPromptRefs,
  isRegisterPipelineRequested,
  loadPrompt,
  loadRosterForExecutionPath,
  parseExecRunBusyPolicy,
  reporterRequirements,
  resolveAgentOverride,
  resolveInPlaceAgentPipeline,
  resolveInPlaceCommand,
  resolveRegisterCommand,
  resolveRegisterPipelineCommand,
  resolveRegisterResumeExecutor,
  resolveRegisterResumeReporter,
  resolveRegisterWorktree,
  resolveTaskPhaseContext,
  selectCandidates,
  type AgentOverrideResolution,
  type ModeAgentOverrides,
  type ResolvedRequirements,
  type RunOpts,
  type StageAgentOverrides,
  type TaskPhaseContext,
} from '@tasuki/run-options/compat';
export {
  checkCompletionBeforeIntegration,
  pipelineRecoveryMeta,
  resolveClaimingActor,
} from '@tasuki/schedule-runner/compat';
