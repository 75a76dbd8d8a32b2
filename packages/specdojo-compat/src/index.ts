export { executeAgent, isRateLimitError, type AgentExecution } from './agents/execute-agent.ts';
export { buildExecutorPrompt, resolveResumedCoverageTargets } from './pipeline/executor-prompt.ts';
export { downgradeUnfilledResult, extractBlockReason } from './pipeline/outcomes.ts';
export {
  runCompletionDrivenWorkerPool,
  type CompletionDrivenWorkerPoolResult,
} from './pipeline/worker-pool.ts';
export {
  runConfiguredParentValidationBatch,
  runConfiguredParentValidations,
  type ParentValidationRunOptions,
} from './pipeline/parent-validations.ts';
export { commitRegisterItemChanges, commitSubject, registerStatePaths } from './register/item-commits.ts';
export { parseRegisterExecutorSelection, type RegisterExecutorSelection } from '@tasuki/register-runner';
export { formatExecSlotsReport } from './commands/slots.ts';
export {
  rebuildStaleGeneratedTracksForCycle,
  type CycleScheduleRebuildResult,
} from './commands/stale-tracks.ts';
export {
  registerCycleCommand,
  registerResumeCommand,
  registerRunCommand,
  registerSlotsCommand,
} from './commands/commands.ts';
export type { RunResult } from './types/agents.ts';
export { buildTaskPhaseMap, resolveTaskPhaseContext, type TaskPhaseContext } from './options/phases.ts';
export {
  executorRequirements,
  reporterRequirements,
  resolveInPlaceAgentPipeline,
  resolveInPlaceCommand,
  selectCandidates,
  type ResolvedRequirements,
} from './options/task-agents.ts';
export { expandPromptRefs, loadPrompt, loadRosterForExecutionPath } from './options/project-files.ts';
export {
  isRegisterPipelineRequested,
  parseExecRunBusyPolicy,
  resolveRegisterWorktree,
  type RunOpts,
} from './options/flags.ts';
export {
  resolveAgentOverride,
  resolveRegisterResumeExecutor,
  resolveRegisterResumeReporter,
  type AgentOverrideResolution,
  type ModeAgentOverrides,
  type StageAgentOverrides,
} from './options/named-agents.ts';
export { resolveRegisterCommand, resolveRegisterPipelineCommand } from './options/register-agents.ts';
export {
  checkCompletionBeforeIntegration,
  pipelineRecoveryMeta,
  resolveClaimingActor,
} from './schedule/task-states.ts';
