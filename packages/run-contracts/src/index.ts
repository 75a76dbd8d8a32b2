export type {
  AgentEvent,
  AgentFailureKind,
  AgentOutcome,
  AgentResult,
  AgentSpec,
  AgentType,
  Backend,
  Effort,
  LimitDetails,
  LimitKind,
  LimitPolicy,
  Permission,
  ProgramExit,
} from './agents.ts';
export { checkpointSchema, type Checkpoint, type Obstacle, type RepositoryProgress } from './checkpoint.ts';
export type { BlockReasons, HouseRules, RecordKeeping, ResultWording, TaskFolders } from './conventions.ts';
export {
  describeProblem,
  isTasukiError,
  messageOf,
  TasukiError,
  toProblem,
  type ErrorCode,
  type ErrorDetails,
  type Problem,
  type SourceLocation,
} from './errors.ts';
export type { CallRef, EventListener, RunEvent } from './events.ts';
export { evidenceSchema, type Evidence } from './evidence.ts';
export {
  journalRecordSchema,
  type CallFailure,
  type JournalRecord,
  type Question,
  type WorkflowSettings,
} from './journal.ts';
export type { JsonObject, JsonValue } from './json.ts';
export type { Placement } from './placement.ts';
export { exitCodes, type RunStatus } from './runs.ts';
export { scheduleEventSchema, type ScheduleEvent, type TaskState } from './schedule.ts';
export type {
  BlockCause,
  Check,
  CommitMessages,
  Landing,
  PipelineSettings,
  Product,
  Stage,
  Task,
  TaskDocuments,
  TaskOutcome,
  TaskResult,
  TimedCommand,
} from './tasks.ts';
export { addUsage, noUsage, type Price, type Prices, type Usage } from './usage.ts';
export type { ConnectWorkers, RunWorker, WorkerOptions, Workers } from './workers.ts';
