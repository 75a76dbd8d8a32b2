export * from './item-commits.ts';
export { parseRegisterExecutorSelection, type RegisterExecutorSelection } from '../run/executor-selection.ts';
