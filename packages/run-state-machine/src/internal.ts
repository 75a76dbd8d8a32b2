// For Tasuki's other packages only. Any release may change it.
export { recordLaunches, reopenStages } from './advance.ts';
export { withPolicy } from './new-checkpoint.ts';
export { hasRepairLeft, setbackOf } from './next-stage.ts';
