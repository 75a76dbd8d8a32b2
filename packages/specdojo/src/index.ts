export { GeneratedFiles, type IndexOptions, type TrackOptions } from './cycle/generated-files.ts';
export type { DocumentIndex } from './reader/plans/doc-index.ts';
export { specDojoReader } from './reader/open.ts';
export type { BuiltTrack } from './reader/schedule/tracks.ts';
