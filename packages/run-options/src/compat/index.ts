export * from './flags.ts';
export * from './named-agents.ts';
export * from './phases.ts';
export * from './project-files.ts';
export * from './task-agents.ts';
export * from './register-agents.ts';

// The reader's own parts, for the adapters of other packages.
export { DEFAULT_MAX_RUNS } from '../open-project.ts';
export { checkedDefaults, execDefaultsSchema } from '../specdojo/exec-defaults.ts';
export { REASONS } from '../specdojo/house-rules.ts';
export { checkOf, WORDING } from '../specdojo/pipeline-settings.ts';
export { RosterStaffing } from '../specdojo/roster-staffing.ts';
export { locksDirOf } from '../specdojo/schedule.ts';
export { staleTracks } from '../specdojo/tracks.ts';
