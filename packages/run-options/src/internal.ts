// For Tasuki's other packages only. Any release may change it.
export * from './index.ts';
export * from './yaml/index.ts';
export { voiceOf } from './project/open-project.ts';
export type { BuiltTrack, DocumentIndex, ScheduleSources, StaleTrack } from './tasks/schedule.ts';
