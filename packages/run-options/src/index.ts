export { openProject } from './open-project.ts';
export type { Project, ProjectChoice, RecordSettings, RosterAgent, Voice } from './project.ts';
export type { ExecResumeFlags, ExecRunFlags, SharedRunFlags, Strategy } from './run-flags.ts';
export {
  parseExecRun,
  parseResumeFlags,
  parseRunFlags,
  type AnyRunMode,
  type InPlaceTarget,
  type JobTarget,
  type RegisterTarget,
  type RunLimits,
  type RunMode,
  type RunTarget,
} from './run-mode.ts';
export type {
  BuiltTrack,
  DocumentIndex,
  FileText,
  ScheduleNode,
  ScheduleSettings,
  ScheduleSources,
  StaleTrack,
  Timing,
  Work,
} from './schedule.ts';
export type { AgentNeeds, AgentPicks, Crew, Requirements, Staffing, TaskMode } from './staffing.ts';
