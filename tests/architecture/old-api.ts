// The API of SpecDojo's exec-run.ts, for facade.test.ts. It compiles only while the façade matches it.
import type * as api from '@tasuki/exec-run';
import type {
  ExecDefaultsConfig,
  ProjectMember,
  RateLimitDetection,
} from '../../packages/specdojo-compat/src/types/agents.js';
import type { Command } from 'commander';

/** Stricter than assignability both ways, which lets `any` and a lost optional field through. */
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Has a property for each name that differs, which the compiler then reports as missing from `{}`. */
type Differences<Old, New> = {
  [
    Name in keyof Old | keyof New as Name extends keyof Old & keyof New
      ? Same<Old[Name], New[Name]> extends true
        ? never
        : Name
      : Name
  ]: true;
};

export const changedFunctions: Differences<Functions, typeof api> = {};
export const changedTypes: Differences<
  {
    RunResult: RunResult;
    AgentExecution: AgentExecution;
    TaskPhaseContext: TaskPhaseContext;
    ModeAgentOverrides: ModeAgentOverrides;
    StageAgentOverrides: StageAgentOverrides;
    AgentOverrideResolution: AgentOverrideResolution;
    ResolvedRequirements: ResolvedRequirements;
    CompletionDrivenWorkerPoolResult: CompletionDrivenWorkerPoolResult;
    ParentValidationRunOptions: ParentValidationRunOptions;
    CycleScheduleRebuildResult: CycleScheduleRebuildResult;
    RegisterExecutorSelection: RegisterExecutorSelection;
    RunOpts: RunOpts;
  },
  {
    RunResult: api.RunResult;
    AgentExecution: api.AgentExecution;
    TaskPhaseContext: api.TaskPhaseContext;
    ModeAgentOverrides: api.ModeAgentOverrides;
    StageAgentOverrides: api.StageAgentOverrides;
    AgentOverrideResolution: api.AgentOverrideResolution;
    ResolvedRequirements: api.ResolvedRequirements;
    CompletionDrivenWorkerPoolResult: api.CompletionDrivenWorkerPoolResult;
    ParentValidationRunOptions: api.ParentValidationRunOptions;
    CycleScheduleRebuildResult: api.CycleScheduleRebuildResult;
    RegisterExecutorSelection: api.RegisterExecutorSelection;
    RunOpts: api.RunOpts;
  }
> = {};

interface Functions {
  resolveAgentOverride: (
    mode: 'edit' | 'review',
    agentNicknameOverride: string | undefined,
    modeAgentOverrides: ModeAgentOverrides,
    roster: MemberRoster | null,
    execDefaults?: ExecDefaultsConfig,
    stageRole?: AgentStageRole,
  ) => AgentOverrideResolution;
  runCompletionDrivenWorkerPool: <TItem, TResult>(options: {
    maxParallel: number;
    fillSlots: (openSlots: number) => Promise<TItem[]> | TItem[];
    runItem: (item: TItem) => Promise<TResult>;
    onSettled?: (
      item: TItem,
      result: TResult,
    ) => Promise<{ stop?: boolean } | void> | { stop?: boolean } | void;
  }) => Promise<CompletionDrivenWorkerPoolResult>;
  buildTaskPhaseMap: (schedulePath: string) => {
    localIdToPhaseSets: Map<string, string[]>;
    phaseSetSuffixToId: Map<string, string>;
  };
  resolveTaskPhaseContext: (
    task: ReadyTaskView,
    localIdToPhaseSets: Map<string, string[]>,
    phaseSetSuffixToId: Map<string, string>,
  ) => TaskPhaseContext | null;
  selectCandidates: (
    requirements: ResolvedRequirements,
    roster: MemberRoster | null,
    taskMode?: string,
    busyActors?: ReadonlySet<string>,
    execDefaults?: ExecDefaultsConfig,
  ) => ProjectMember[];
  isRateLimitError: (
    exitCode: number | null,
    output: string,
    detection: RateLimitDetection | undefined,
  ) => boolean;
  parseExecRunBusyPolicy: (value: string | undefined) => ExecRunBusyPolicy;
  resolveRegisterWorktree: (
    opts: Pick<RunOpts, 'worktree' | 'inPlace'>,
    execDefaults: ExecDefaultsConfig,
  ) => boolean;
  expandPromptRefs: (prompt: string, indexPath?: string) => string;
  loadPrompt: (executionPath: string, taskId: string) => string | null;
  resolveResumedCoverageTargets: (
    plan: string,
    initialChangeTargets?: readonly string[],
  ) => { source: 'declared' | 'initial-changes' | 'none'; targets: string[] };
  buildExecutorPrompt: (
    plan: string,
    parentValidations?: readonly ParentValidationEntry[],
    options?: ExecutorPromptOptions,
  ) => string;
  runConfiguredParentValidationBatch: (
    execDefaults: ExecDefaultsConfig,
    cwd: string | ParentValidationRoots,
    options?: ParentValidationRunOptions,
  ) => Promise<ParentValidationBatchResult>;
  runConfiguredParentValidations: (
    execDefaults: ExecDefaultsConfig,
    cwd: string | ParentValidationRoots,
    options?: ParentValidationRunOptions,
  ) => Promise<EvidenceValidation[]>;
  executorRequirements: (task: ReadyTaskView) => ResolvedRequirements | undefined;
  reporterRequirements: (task: ReadyTaskView) => ResolvedRequirements | undefined;
  loadRosterForExecutionPath: (executionPath: string) => MemberRoster | null;
  executeAgent: (
    agentCommand: string,
    prompt: string,
    detection: RateLimitDetection | undefined,
    provider: AgentProvider | undefined,
    cooldownSeconds: Partial<Record<AgentLimitKind, number>> | undefined,
    cwd: string,
    env: NodeJS.ProcessEnv,
    quiet?: boolean,
  ) => Promise<AgentExecution>;
  extractBlockReason: (stderr: string) => string;
  downgradeUnfilledResult: (
    agentResult: RunResult,
    resultPath: string | undefined,
    mode: TaskMode,
    scaffoldFrontmatter?: Record<string, unknown>,
    originalScaffoldFrontmatter?: Record<string, unknown>,
  ) => { result: RunResult; unfilledBlock: boolean };
  checkCompletionBeforeIntegration: (
    schedule: ScheduleIndex,
    snapshot: StateSnapshot,
    taskId: string,
    actor: string,
  ) => { ok: boolean; reason?: string };
  pipelineRecoveryMeta: (input: {
    stage: AgentStageRole | 'integrate';
    evidenceRef?: string;
    stateRef?: string;
    runId?: string;
  }) => Record<string, string>;
  resolveClaimingActor: (
    taskState: CurrentState | undefined,
    byOverride: string | undefined,
  ) => { actor: string | undefined; resumed: boolean };
  resolveInPlaceCommand: (
    task: ReadyTaskView | null,
    roster: MemberRoster | null,
    opts: RunOpts,
    execDefaults?: ExecDefaultsConfig,
  ) => { command: string; actor: string; provider?: AgentProvider };
  resolveInPlaceAgentPipeline: (
    task: ReadyTaskView | null,
    roster: MemberRoster | null,
    opts: Pick<RunOpts, 'by' | 'executorBy' | 'reporterBy'>,
    source: 'plan' | 'deliverable',
  ) => AgentPipeline | undefined;
  resolveRegisterCommand: (
    item: { id: string; owner: string },
    roster: MemberRoster | null,
    opts: Pick<RunOpts, 'by'>,
    execDefaults?: ExecDefaultsConfig,
  ) => { command: string; actor: string };
  isRegisterPipelineRequested: (opts: Pick<RunOpts, 'executorBy' | 'reporterBy'>) => boolean;
  parseRegisterExecutorSelection: (
    raw: string | undefined,
    selectedIds: readonly string[],
  ) => RegisterExecutorSelection;
  resolveRegisterPipelineCommand: (
    roster: MemberRoster | null,
    opts: Pick<RunOpts, 'executorBy' | 'reporterBy'>,
    execDefaults?: ExecDefaultsConfig,
  ) => { executor: AgentRunCandidate & { actor: string }; reporterCandidates: AgentRunCandidate[] };
  commitRegisterItemChanges: (
    repoRoot: string,
    item: PjrItem,
    preexisting: readonly string[],
    runnerManaged?: readonly string[],
  ) => { committed: boolean; sha?: string };
  commitSubject: (prefix: string, title: string) => string;
  registerStatePaths: (
    repoRoot: string,
    registerPaths: RegisterPaths,
    ticketPath?: string | null,
  ) => string[];
  resolveRegisterResumeReporter: (
    roster: MemberRoster | null,
    opts: Pick<RunOpts, 'reporterBy'>,
    execDefaults: ExecDefaultsConfig,
    recordedActor: string | null,
  ) => ResumeAgent;
  resolveRegisterResumeExecutor: (
    roster: MemberRoster | null,
    opts: Pick<RunOpts, 'executorBy'>,
    execDefaults: ExecDefaultsConfig,
    recordedActor: string | null,
  ) => ResumeAgent;
  formatExecSlotsReport: (executionPath: string, execDefaults: ExecDefaultsConfig) => string;
  rebuildStaleGeneratedTracksForCycle: (
    schedulePath: string,
    projectId: string | undefined,
    dryRun: boolean,
    dependencies?: {
      buildTrack?: (track: string) => boolean | Promise<boolean>;
      write?: (message: string) => void;
    },
  ) => Promise<CycleScheduleRebuildResult>;
  registerRunCommand: (exec: Command) => void;
  registerResumeCommand: (exec: Command) => void;
  registerCycleCommand: (exec: Command) => void;
  registerSlotsCommand: (exec: Command) => void;
}

type RunResult = 'success' | 'rate_limit' | 'failure';
type AgentExecution = {
  result: RunResult;
  exitCode: number | null;
  stdout: string;
  stderr: string;
  limit?: AgentLimitSignal;
};
type TaskPhaseContext = { localId: string; phaseSet: string; phaseId: string };
type ModeAgentOverrides = { edit?: string; review?: string };
type StageAgentOverrides = { executor?: string; reporter?: string };
type AgentOverrideResolution =
  | { kind: 'none' }
  | { kind: 'command'; command: string; actor?: string; provider?: AgentProvider }
  | { kind: 'error'; message: string };
type ResolvedRequirements = {
  capabilities: string[];
  proficiency?: Proficiency;
  stage_role?: AgentStageRole;
};
type CompletionDrivenWorkerPoolResult = { launched: number; completed: number };
type ParentValidationRunOptions = { label?: string; invoke?: ParentValidationInvoker };
type CycleScheduleRebuildResult = { status: 'not-needed' | 'success' | 'failure'; tracks: string[] };
type RegisterExecutorSelection =
  | { kind: 'none' }
  | { kind: 'shared'; executor: string }
  | { kind: 'per-item'; executors: ReadonlyMap<string, string> };
type RunOpts = {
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
type TaskMode = 'edit' | 'review';
type AgentStageRole = 'executor' | 'reporter';
type Proficiency = 'low' | 'normal' | 'high' | 'expert';
type ExecRunBusyPolicy = 'skip' | 'wait' | 'fail';
type AgentProvider = 'opencode' | 'claude' | 'codex' | 'copilot' | 'antigravity' | 'custom';
type MemberRoster = { version: number; project_id?: string; members: ProjectMember[] };
type AgentRunCandidate = { command: string; actor?: string; provider?: AgentProvider };
type AgentPipelineStage = { stage_role: AgentStageRole; capabilities?: string[]; proficiency?: Proficiency };
type AgentPipeline = { stages: [AgentPipelineStage, AgentPipelineStage] };
type ReadyTaskView = {
  id: string;
  schedule_file: string;
  fifo_rank: number;
  critical_first_rank: number;
  local_id?: string;
  target_local_ids?: string[];
  phase_suffix?: string;
  phase_set?: string;
  phase_id?: string;
  cycle?: number;
  iteration?: number;
  name?: string;
  owner?: string;
  mode?: TaskMode;
  execution?: 'agent' | 'human';
  approach?: string;
  agent?: string | { executor: string; reporter?: string };
  capabilities?: string[];
  proficiency?: Proficiency;
  agent_pipeline?: AgentPipeline;
  cpm?: { es: number; ef: number; ls: number; lf: number; slack: number };
  description?: string;
};
type CurrentState = {
  state: 'todo' | 'doing' | 'blocked' | 'done' | 'cancelled';
  last_ts?: string;
  last_by?: string;
  last_type?: ExecEventType;
  last_msg?: string;
  refs?: Record<string, string>;
  meta?: Record<string, unknown>;
};
type StateSnapshot = { schedule_path: string; tasks: Record<string, CurrentState> };
type ScheduleNode = {
  id: string;
  kind: 'task' | 'milestone' | 'gate';
  depends_on: string[];
  duration_days: number;
  schedule_file: string;
  name?: string;
  owner?: string;
  local_id?: string;
  target_local_ids?: string[];
  phase_suffix?: string;
  phase_set?: string;
  phase_id?: string;
  cycle?: number;
  iteration?: number;
  tags?: string[];
  description?: string;
};
type ScheduleIndex = {
  nodes: Map<string, ScheduleNode>;
  files: string[];
  start_date: string | null;
  section_labels: Record<string, string>;
  file_start_dates: Map<string, string>;
  calendar: { timezone: string; workdays: Set<number>; holidays: Set<string>; work_hours_per_day: number };
};
type AgentLimitKind = 'rate_limit' | 'session_limit' | 'quota_exhausted' | 'overloaded' | 'timeout' | 'oom';
type AgentLimitSignal = {
  availability_state: 'limited' | 'transient_failure';
  retryable: boolean;
  auto_resume: boolean;
  provider?: AgentProvider;
  kind: AgentLimitKind;
  raw_message: string;
  observed_at: string;
  resume_at?: string;
  resume_source?: 'provider_reset' | 'retry_after' | 'cooldown_policy';
};
type ParentValidationEntry = string | { id: string; repo: string };
type ParentValidationRoots = { project: string; repos?: Readonly<Record<string, string>> };
type ParentValidationDefinition = {
  id: ParentValidationId;
  command: string;
  args: readonly string[];
  displayCommand: string;
  timeoutMs: number;
};
type ParentValidationProcessResult = {
  exitCode: number | null;
  stdout: string;
  stderr: string;
  error?: string;
  timedOut?: boolean;
  stdoutTruncated?: boolean;
  stderrTruncated?: boolean;
};
type ParentValidationInvoker = (
  definition: ParentValidationDefinition,
  cwd: string,
) => Promise<ParentValidationProcessResult>;
type ParentValidationBatchResult = {
  validations: EvidenceValidation[];
  failureOutputs: (ParentValidationProcessResult & {
    id: ParentValidationId;
    repo?: string;
    label: string;
  })[];
};
type ExecutorPromptOptions = {
  resumed?: boolean;
  existingChanges?: readonly string[];
  initialChangeTargets?: readonly string[];
  resumeHandoff?: readonly string[];
  coverageSource?: 'declared' | 'initial-changes' | 'none';
};
type ResumeAgent =
  { kind: 'command'; candidate: AgentRunCandidate & { actor: string } } | { kind: 'error'; message: string };
type PjrItem = {
  id: string;
  title: string;
  status: string;
  type: string;
  priority: string;
  owner: string;
  description: string;
  ticket: string;
  targets?: string[];
  registered?: string;
  due?: string;
  completed?: string;
  conclusion?: string;
};
type RegisterPaths = {
  projectRegisterPath: string;
  pjrIndexPath: string;
  generatedPath: string;
  controlsGeneratedPath: string;
  projectId: string;
  registerDateTimeZone: string;
};
type ExecEventType =
  'claim' | 'note' | 'block' | 'complete' | 'estimate' | 'link' | 'unblock' | 'reopen' | 'release' | 'cancel';
type ParentValidationId =
  'validate-schema' | 'typecheck' | 'test-unit' | 'test-integration' | 'lint-ts' | 'lint-fm' | 'lint-md';
type EvidenceValidation = {
  id?: string;
  source?: 'executor' | 'runner';
  repo?: string;
  command: string;
  status: 'passed' | 'failed' | 'not_run' | 'not_applicable' | 'requires_human';
  summary: string;
  reason?: string;
};
