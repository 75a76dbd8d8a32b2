// For Tasuki's other packages only. Any release may change it.
export {
  agentFailureKindSchema,
  availabilityAt,
  backendSchema,
  effortSchema,
  permissionSchema,
  providerOf,
  WORKERS_DEFAULT_AGENT,
  type Setback,
} from './agents.ts';
export { stageRecordSchema, type CheckResult, type StageRecord } from './checkpoint.ts';
export { CostMeter } from './cost-meter.ts';
export { refuse } from './errors.ts';
export {
  reportSchema,
  reviewReportSchema,
  targetCoverageSchema,
  validationSchema,
  type Report,
} from './evidence.ts';
export {
  JOURNAL_VERSION,
  MAX_AGENTS_LIMIT,
  workflowSettingsSchema,
  type AttemptRecord,
  type IssuedRecord,
  type ReplayRule,
  type SettledRecord,
  type StoredScript,
} from './journal.ts';
export { isJsonObject } from './json.ts';
export { placementOf, withDefaults, type PlacementChoice, type Ticket } from './placement.ts';
export { runStatusSchema } from './runs.ts';
export { stageSchema } from './tasks.ts';
export { usageSchema } from './usage.ts';
export {
  isFinal,
  type AgentOrder,
  type AgentSite,
  type CheckEnd,
  type Errand,
  type FileExchange,
  type LaunchControl,
  type LaunchEnd,
  type PackedFiles,
} from './workers.ts';
