export * from './commands.ts';
export * from './slots.ts';
export * from './stale-tracks.ts';
