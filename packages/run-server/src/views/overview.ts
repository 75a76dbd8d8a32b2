import { basename } from 'node:path';
import { isTasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import { listRuns, WorkflowFolder, type RunListing } from '@tasuki/run-store';
import { findProjectRoots } from '@tasuki/run-system';
import type { RunInspection } from '@tasuki/workflow-runner';
import type { Need, Overview, RegisterItem, RunRow, TaskRow } from '../protocol.ts';
import type { ServedProject } from '../served-project.ts';
import { rowOfNode } from './task-rows.ts';
import { offerFor } from './workflow-state.ts';

/** The states that need a person, the most pressing first. */
const PRESSING = [
  'asking',
  'needs-you',
  'blocked',
  'failed',
  'interrupted',
  'in-review',
  'review',
  'waiting',
  'paused',
  'completed_with_failures',
];

/** What cannot be read is named in `problems`, and hides nothing else. */
export async function readOverview(served: ServedProject): Promise<Overview> {
  const problems = new Map<string, Problem>();
  const note = (problem: Problem): void => void problems.set(problem.message, problem);
  const orNothing = async <T>(read: () => Promise<T>): Promise<T | undefined> => {
    try {
      return await read();
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      note(toProblem(error));
      return undefined;
    }
  };
  const tasks = (await orNothing(served.graph))?.map(rowOfNode) ?? [];
  const items = (await orNothing(served.register))?.items ?? [];
  const runs = listRuns(served.runsDir, (message) => note({ message }));
  const inspections = new Map<string, RunInspection>();
  for (const { runId } of runs.filter(isWorthInspecting)) {
    const inspection = await orNothing(() => served.inspect(new WorkflowFolder(served.runsDir, runId)));
    if (inspection) inspections.set(runId, inspection);
  }

  const tasksById = new Map(tasks.map((task) => [task.id, task]));
  const needs = [...Array.from(inspections.values(), needOfRun), ...needsOfTasks(tasks, items)];
  return {
    project: basename(findProjectRoots(served.place.cwd).checkout),
    needs: needs
      .filter(({ state }) => PRESSING.includes(state))
      .sort((a, b) => PRESSING.indexOf(a.state) - PRESSING.indexOf(b.state)),
    runs: runs.map((run) =>
      run.kind === 'task'
        ? rowOfTask(run, tasksById.get(run.name))
        : rowOfRun(run, inspections.get(run.runId)),
    ),
    hosted: served.jobs.ids,
    problems: [...served.jobs.lateFaults, ...problems.values()],
  };
}

/** A failure needs nobody once the same workflow has been run again. */
function isWorthInspecting(run: RunListing, _: number, newestFirst: RunListing[]): boolean {
  const { kind, status, name } = run;
  if (kind !== 'workflow' || status === 'completed' || status === 'cancelled') return false;
  const hasFailed = status === 'failed' || status === 'completed_with_failures';
  return !hasFailed || newestFirst.find((other) => other.kind === kind && other.name === name) === run;
}

function needOfRun(run: RunInspection): Need {
  const isAsking = run.questions.length > 0 && run.status !== 'failed';
  return {
    kind: 'workflow',
    id: run.runId,
    title: run.name,
    state: isAsking ? 'asking' : run.status,
    reason: isAsking ? undefined : describeRun(run),
    ...offerFor(run),
  };
}

/** An item's own status says more than the task that ran it. */
function needsOfTasks(tasks: TaskRow[], items: RegisterItem[]): Need[] {
  const itemIds = new Set(items.map(({ id }) => id));
  const ofTasks = tasks
    // A task that is `waiting` needs another task, and no person.
    .filter(({ state }) => state !== 'waiting')
    .filter(({ id, state }) => !itemIds.has(id) || ['interrupted', 'in-review', 'needs-you'].includes(state))
    .map(({ id, title, state, reason, actions }): Need => ({
      kind: 'task',
      id,
      title,
      state,
      reason,
      actions,
    }));
  const ofItems = items
    .filter(({ status }) => status === 'waiting' || status === 'review')
    .map(({ id, title, status, blockReason }): Need => {
      const reason = status === 'waiting' ? blockReason : undefined;
      return { kind: 'item', id, title, state: status, reason, actions: [] };
    });
  return [...ofTasks, ...ofItems];
}

function rowOfRun({ runId, kind, name, status, updatedAt, usage }: RunListing, run?: RunInspection): RunRow {
  return {
    runId,
    kind,
    name,
    updatedAt,
    state: status,
    usage: usage ?? run?.usage,
    detail: run && describeRun(run),
  };
}

function rowOfTask(run: RunListing, task?: TaskRow): RunRow {
  return { ...rowOfRun(run), state: task?.state ?? run.status, title: task?.title, detail: task?.reason };
}

function describeRun({ status, problem, calls: { answered, failed, open } }: RunInspection): string {
  if (problem && status !== 'running') return problem.message;
  return `${answered} of ${answered + failed + open} calls answered${failed > 0 ? `, ${failed} failed` : ''}`;
}
