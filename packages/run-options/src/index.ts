// Projects
export { lifecyclePool, providerPool, type Pool } from './lock-pools.ts';
export {
  DEFAULT_MAX_RUNS,
  existingFolder,
  findOwnFile,
  nativeReader,
  openProject,
  readOwnFiles,
  runsDirOf,
} from './open-project.ts';
export type { OutputStyle, ScheduleCounts, Streams } from './output-style.ts';
export type {
  OpenProject,
  Project,
  ProjectChoice,
  ProjectReader,
  RecordSettings,
  RosterAgent,
  RunSettings,
} from './project.ts';
export type { RegisterSettings } from './register-settings.ts';
export { CONFIG_PATH, findSpecDojoRoot } from './specdojo-root.ts';
export { jsonSchemas } from './json-schemas.ts';

// Flags
export { checkRunFlags, FLAGS_TO_OFFER, type FlagsToOffer } from './flag-checks.ts';
export type { ExecResumeFlags, ExecRunFlags, SharedRunFlags, Strategy } from './run-flags.ts';
export {
  parseBusyPolicy,
  parseExecRun,
  parseResumeFlags,
  parseRunFlags,
  usesWorktree,
  type AnyRunMode,
  type BusyPolicy,
  type InPlaceTarget,
  type JobTarget,
  type RegisterTarget,
  type RunLimits,
  type RunMode,
  type RunTarget,
} from './run-mode.ts';
export { suggest } from './suggest.ts';

// Agents
export type {
  AgentNeeds,
  AgentPicks,
  AgentSelector,
  Requirements,
  TaskAgents,
  TaskMode,
} from './staffing.ts';
export { findAgentType } from './agent-types.ts';
export { availableAgents, missingForAgent, missingProgram } from './availability.ts';
export { chooseAgents, permissionsFor } from './choose-agents.ts';

// Tasks
export { defineOneOffTask } from './one-off-tasks.ts';
export { noCatalogs } from './own-schedule.ts';
export { MAX_PLAN_BYTES, readPlanFile } from './plan-file.ts';
export type {
  BriefContext,
  FileText,
  ScheduleNode,
  ScheduleSettings,
  ScheduleSnapshot,
  ScheduleUpkeep,
  Timing,
  UpkeepContext,
  Work,
} from './schedule.ts';
export { repositoryPath, titleOf } from './task-definition.ts';

// Plans and results
export { renderPlan, renderResult, withPlan, type RecordHead } from './write-up.ts';
export { compactTime, fillTemplate, readTemplate, uniqueStem, type Placeholders } from './documents.ts';
