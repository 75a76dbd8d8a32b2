export { openProject } from './open-project.ts';
export type { Project, ProjectChoice, RosterAgent } from './project.ts';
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
