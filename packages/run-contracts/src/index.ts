export * from './agents.ts';
export * from './errors.ts';
export * from './events.ts';
export * from './json.ts';
export * from './runs.ts';
export * from './tasks.ts';
export * from './usage.ts';
