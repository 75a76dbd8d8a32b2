// For Tasuki's other packages only. Any release may change it.
export { findAgentType } from './agent-types.ts';
export { availableAgents, missingForAgent, missingProgram } from './availability.ts';
export { chooseAgents, permissionsFor } from './choose-agents.ts';
export { fillTemplate, readTemplate, uniqueStem } from './documents.ts';
export { duration, firstVersion, flag, listOf, mapping, numeric, pathsOf, text, wordsOf } from './fields.ts';
export { splitFrontMatter } from './front-matter.ts';
export { jsonSchemas } from './json-schemas.ts';
export { lifecyclePool, providerPool } from './lock-pools.ts';
export { defineOneOffTask } from './one-off-tasks.ts';
export { findOwnFile, runsDirOf, voiceOf } from './open-project.ts';
export { readPlanFile } from './plan-file.ts';
export type { Voice } from './project.ts';
export { parseBusyPolicy } from './run-mode.ts';
export type {
  BuiltTrack,
  DocumentIndex,
  FileText,
  ScheduleNode,
  ScheduleSources,
  StaleTrack,
  Timing,
  Work,
} from './schedule.ts';
export { explainIssue } from './schema-issues.ts';
export type { Crew } from './staffing.ts';
export { suggest } from './suggest.ts';
export { repositoryPath, titleOf } from './task-definition.ts';
export { renderPlan, withPlan, type RecordHead } from './write-up.ts';
export { withoutLoneReturns } from './yaml-document.ts';
export { parseYaml, readYamlFile, type YamlFile } from './yaml-file.ts';
