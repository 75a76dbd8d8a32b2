// For Tasuki's other packages only. Any release may change it.
export { findRun } from './attempt/plan.ts';
export { loadScript } from './catalog/catalog.ts';
export { confineScriptPath } from './catalog/confinement.ts';
export { newWorkflow, saveWorkflow, type SaveOptions } from './catalog/save-workflow.ts';
export { inspectRun, type RunInspection } from './inspect-run.ts';
