export { findAgentType } from './agent-types.ts';
export { chooseAgents, permissionsFor, type AgentChoice } from './choose-agents.ts';
export { availableAgents, missingForAgent, missingProgram } from './availability.ts';
export { jsonSchemas } from './json-schemas.ts';
export { findOwnFile, openProject, runsDirOf, voiceOf } from './open-project.ts';
export { fillTemplate, readTemplate, renderDocument, uniqueStem, type DocumentRequest } from './documents.ts';
export type { Project, ProjectChoice, RecordSettings, RosterAgent, Voice } from './project.ts';
export { suggest } from './suggest.ts';
export { defineOneOffTask, type OneOffRequest, type OneOffTask } from './one-off-tasks.ts';
export type { ExecResumeFlags, ExecRunFlags, SharedRunFlags, Strategy } from './run-flags.ts';
export { parseBusyPolicy, parseExecRun, parseResumeFlags, parseRunFlags } from './run-mode.ts';
export type {
  AnyRunMode,
  BusyPolicy,
  InPlaceTarget,
  JobTarget,
  RegisterTarget,
  RunLimits,
  RunMode,
  RunTarget,
} from './run-mode.ts';
export { readPlanFile } from './plan-file.ts';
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
export { renderPlan, withPlan, type RecordHead } from './write-up.ts';
export type { AgentNeeds, AgentPicks, Crew, Requirements, Staffing, TaskMode } from './staffing.ts';
export { duration, listOf, mapping, text } from './fields.ts';
export { explainIssue } from './schema-issues.ts';
export { repositoryPath, titleOf } from './task-definition.ts';
export { parseYaml, readYamlFile, type YamlFile } from './yaml-file.ts';
