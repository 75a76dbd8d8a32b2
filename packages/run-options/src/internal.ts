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
export type { TaskAgents } from './staffing.ts';
export { suggest } from './suggest.ts';
export { repositoryPath, titleOf } from './task-definition.ts';
export { renderPlan, withPlan, type RecordHead } from './write-up.ts';
export { withoutLoneReturns } from './yaml-document.ts';
export { parseYaml, readYamlFile, type YamlFile } from './yaml-file.ts';
export { DEFAULT_MAX_RUNS } from './open-project.ts';
export { checkRunFlags } from './flag-checks.ts';
export { usesWorktree } from './run-mode.ts';
export { metadataIn } from './documents.ts';
export { MAX_PLAN_BYTES } from './plan-file.ts';
export { findSpecDojoRoot } from './specdojo-root.ts';
export { type Requirements } from './staffing.ts';
export { YamlCache } from './yaml-cache.ts';
export { CONFIG_PATH } from './specdojo-root.ts';
export { MAX_YAML_BYTES } from './yaml-file.ts';
export { headOf } from './documents.ts';
export { parseYamlFile } from './yaml-file.ts';
export { compactTime } from './documents.ts';
export { type BriefContext } from './schedule.ts';
export { type AgentNeeds } from './staffing.ts';
export { type Placeholders } from './documents.ts';
export { type RecordSettings } from './project.ts';
export { type AgentSelector } from './staffing.ts';
export { type ScheduleSettings } from './schedule.ts';
export { type ScheduleSnapshot } from './schedule.ts';
export { renderResult } from './write-up.ts';
