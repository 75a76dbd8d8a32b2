export { existingFolder, openProject, readOwnFiles } from './open-project.ts';
export type { OpenProject, Project, ProjectChoice, RosterAgent } from './project.ts';
export type { ExecResumeFlags, ExecRunFlags, SharedRunFlags, Strategy } from './run-flags.ts';
export {
  parseExecRun,
  parseResumeFlags,
  parseRunFlags,
  type AnyRunMode,
  type BusyPolicy,
  type InPlaceTarget,
  type JobTarget,
  type RegisterTarget,
  type RunLimits,
  type RunMode,
  type RunTarget,
} from './run-mode.ts';
export type { AgentPicks, TaskMode } from './staffing.ts';
export { findSpecDojoRoot } from './specdojo-root.ts';
