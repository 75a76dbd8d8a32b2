import { readDiff } from '@tasuki/repo-integration';
import { TasukiError, type Checkpoint, type RepositoryProgress, type Usage } from '@tasuki/run-contracts';
import { suggest } from '@tasuki/run-options';
import { repositoriesOf, worktreesOf } from '@tasuki/run-state-machine';
import { TaskFolder, taskKey, viewRun, type StageView } from '@tasuki/run-store';
import { listFolder, refuseUnknownOptions } from '@tasuki/run-system';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';
import { runsDirAt } from '../runs/runs-dir.ts';
import { readTaskGraph, type GraphNode } from './task-graph.ts';

export interface ShowTaskOptions extends ProjectOptions {
  /** From `readTaskGraph`, for a host that shows many tasks and need not read it for each. */
  graph?: readonly GraphNode[];
}

export interface TaskChange {
  repository: string;
  /** The commits to compare, as `git diff` takes them. */
  range: string;
}

export interface TaskDetails {
  task: GraphNode;
  /** Holds its latest run's logs, if it has run here. */
  folder?: string;
  stages: StageView[];
  /** The names of the logs. */
  logs: string[];
  usage?: Usage;
  branch?: string;
  target?: string;
  /** What it has committed. */
  changes: TaskChange[];
  /** The executor's last message. */
  answer?: string;
  hint?: string;
}

/** What a task's latest run did, and what it changed. */
export async function showTask(id: string, options: ShowTaskOptions = {}): Promise<TaskDetails> {
  refuseUnknownOptions('showTask', options, { ...PROJECT_KEYS, graph: true });
  const { graph, ...project } = options;
  const task = findNode(graph ?? (await readTaskGraph(project)), id);
  const run = latestRun(runsDirAt(options), id);
  if (!run) {
    // In a fresh clone, git still knows what has landed.
    const { branch, commit } = task.landing ?? {};
    const changes = commit ? [{ repository: 'project', range: `${commit}^..${commit}` }] : [];
    return { task, stages: [], logs: [], branch, changes };
  }
  const { checkpoint, folder } = run;
  const { branch, target } = worktreesOf(checkpoint)?.project ?? {};
  const view = viewRun({ folder, status: task.status === 'running' ? 'running' : 'interrupted' });
  const { stages = [], outcome } = view.tasks[0] ?? {};
  const reviewedTip = task.status === 'in-review' ? task.landing?.commit : undefined;
  return {
    task,
    folder,
    stages,
    logs: listFolder(folder).filter((name) => name.endsWith('.log')),
    usage: checkpoint.usage,
    branch,
    target,
    changes: repositoriesOf(checkpoint).flatMap((progress) => changeOf(progress, reviewedTip)),
    answer: checkpoint.evidence?.finalMessage,
    hint: outcome && 'hint' in outcome ? outcome.hint : undefined,
  };
}

/** One of a task's `changes` as a diff. It is of commits alone: a worktree also holds files such as `.env`. */
export async function readTaskDiff(
  { repository, range }: TaskChange,
  options: ProjectOptions = {},
): Promise<string> {
  refuseUnknownOptions('readTaskDiff', options, PROJECT_KEYS);
  const { checkout, pipeline, env } = await projectFor(options);
  const cwd = pipeline.products?.find(({ name }) => name === repository)?.path ?? checkout;
  return readDiff(cwd, { range, env });
}

function findNode(graph: readonly GraphNode[], id: string): GraphNode {
  const node = graph.find((other) => other.id === id);
  if (node) return node;
  const ids = graph.map((other) => other.id);
  throw new TasukiError('not_found', `unknown task "${id}"`, { hint: suggest(id, ids) });
}

function latestRun(runsDir: string, id: string): { checkpoint: Checkpoint; folder: string } | undefined {
  const runs = [false, true].flatMap((inPlace) => {
    const taskFolder = new TaskFolder(runsDir, taskKey(id), { inPlace });
    const checkpoint = taskFolder.readCheckpoint();
    return checkpoint ? { checkpoint, folder: taskFolder.fileOf(checkpoint.runId, '.') } : [];
  });
  return runs.toSorted((a, b) => b.checkpoint.updatedAt.localeCompare(a.checkpoint.updatedAt))[0];
}

function changeOf({ name, base, work, merge }: RepositoryProgress, reviewedTip?: string): TaskChange[] {
  const tip = reviewedTip ?? (merge.status === 'merged' ? merge.commit : work?.commit);
  return base && tip ? [{ repository: name, range: `${base}..${tip}` }] : [];
}
