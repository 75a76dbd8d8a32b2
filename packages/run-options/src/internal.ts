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
export { checkedDefaults } from './specdojo/exec-defaults.ts';
export { checkOf } from './specdojo/pipeline-settings.ts';
export { REASONS } from './specdojo/house-rules.ts';
export { WORDING } from './specdojo/pipeline-settings.ts';
export { DEFAULT_MAX_RUNS } from './open-project.ts';
export { execDefaultsSchema } from './specdojo/exec-defaults.ts';
export { locksDirOf } from './specdojo/schedule.ts';
export { RosterSelector } from './specdojo/roster-staffing.ts';
export { staleTracks } from './specdojo/tracks.ts';
export { type Vacancy } from './specdojo/candidates.ts';
export { checkRunFlags } from './flag-checks.ts';
export { usesWorktree } from './run-mode.ts';
export { readData } from './specdojo/files.ts';
export { nameIn } from './specdojo/schedule-entries.ts';
export { strategyPaths } from './specdojo/schedule-files.ts';
export { phaseSchema } from './specdojo/strategy.ts';
export { ruleSchema } from './specdojo/strategy.ts';
export { selectionOf } from './specdojo/strategy.ts';
export { strategySchema } from './specdojo/strategy.ts';
export { metadataIn } from './documents.ts';
export { MAX_PLAN_BYTES } from './plan-file.ts';
export { listLayouts } from './specdojo/config.ts';
export { expandReferences } from './specdojo/doc-index.ts';
export { INDEX_PATH } from './specdojo/doc-index.ts';
export { readIndex } from './specdojo/doc-index.ts';
export { findSpecDojoRoot } from './specdojo/root.ts';
export { readRoster } from './specdojo/roster.ts';
export { agentOfOwner } from './specdojo/candidates.ts';
export { selectCandidates } from './specdojo/candidates.ts';
