export { findAgentType } from './agent-types.ts';
export { chooseAgents, permissionsFor, type AgentChoice } from './choose-agents.ts';
export { openProject, runsDirOf } from './open-project.ts';
export type { Project, RosterAgent } from './project.ts';
export { suggest } from './suggest.ts';
export { defineOneOffTask, type OneOffRequest, type OneOffTask } from './one-off-tasks.ts';
export { parseResumeFlags, parseRunFlags } from './run-mode.ts';
export type {
  BusyPolicy,
  ExecResumeFlags,
  ExecRunFlags,
  RunLimits,
  RunMode,
  RunTarget,
  SharedRunFlags,
  Strategy,
} from './run-mode.ts';
export type { AgentPicks, ScheduleNode, ScheduleSettings } from './schedule.ts';
