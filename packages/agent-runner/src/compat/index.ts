export * from './execute-agent.ts';

// For the adapters of other packages.
export { lastWordsOf } from '../programs/command.ts';
