// Issues as tasks.
export { defineIssueTask, issueTaskId, removeOneOffTask, type OneOffTask } from './tasks/one-off-tasks.ts';
