// For `specdojo-compat` only. Any release may change it.
export { rebuildTracks } from './cycle/generated-files.ts';
export { specDojoOutput } from './output/output-style.ts';
export { checkOf } from './pipeline/pipeline-settings.ts';
export { PLACEHOLDERS } from './pipeline/wording.ts';
export { LEAVE_RECORDS_ALONE } from './pipeline/tracked-records.ts';
export { REASONS } from './pipeline/wording.ts';
export { agentOfOwner, selectCandidates, type AgentCriteria } from './reader/agents/candidates.ts';
export { RosterSelector } from './reader/agents/roster-selector.ts';
export { readRoster } from './reader/agents/roster.ts';
export { chooseLayout } from './reader/config.ts';
export { checkedDefaults, execDefaultsSchema } from './reader/exec-defaults.ts';
export { readData } from './reader/files.ts';
export { expandReferences, INDEX_PATH, readIndex } from './reader/plans/doc-index.ts';
export { nameIn } from './reader/schedule/schedule-entries.ts';
export { strategyPaths } from './reader/schedule/schedule-files.ts';
export { locksDirOf } from './reader/schedule/schedule.ts';
export { phaseSchema, ruleSchema, selectionOf, strategySchema } from './reader/schedule/strategy.ts';
export { staleTracks } from './reader/schedule/tracks.ts';
