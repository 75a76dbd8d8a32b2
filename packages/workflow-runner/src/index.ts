export { listWorkflows, type Catalog, type SavedWorkflow, type WorkflowSource } from './catalog/catalog.ts';
export type { Ask, ResumeOptions, WorkflowOptions } from './options.ts';
export { previewResume, type ResumePreview } from './preview.ts';
export type { WorkflowReport } from './report.ts';
export { resumeWorkflow, runWorkflow } from './run-workflow.ts';
export { simulateWorkflow, type Simulation, type SimulationOptions } from './simulate.ts';
export { answerQuestion } from './verbs/answer-question.ts';
