import { join } from 'node:path';
import {
  noUsage,
  TasukiError,
  type Checkpoint,
  type EventListener,
  type PipelineSettings,
  type RepositoryProgress,
  type RunAgent,
  type Task,
  type TaskFolders,
  type Usage,
  type Workers,
} from '@tasuki/run-contracts';
import type { Checkout, MergeQueue, Repository, TaskWorktree } from '@tasuki/repo-integration';
import type { TaskFolder } from '@tasuki/run-store';
import type { SecretMask } from '@tasuki/run-system';
import type { TaskRunOptions } from './pipeline-types.ts';
import { recordPathsOf, type RecordPaths } from './records/record-paths.ts';

/** The name of the project's own repository. */
export const PROJECT = 'project';

/** A repository that work lands in. */
export interface Destination {
  repo: Repository;
  queue: MergeQueue;
}

/** What the tasks of one pipeline share. */
export interface PipelineContext {
  /** The user's checkout of the project. */
  checkout: Checkout;
  /** By name, in the order in which they are merged. Empty when tasks run in place. */
  destinations: ReadonlyMap<string, Destination>;
  runsDir: string;
  settings: PipelineSettings;
  runAgent: RunAgent;
  workers?: Workers;
  emit: EventListener;
  mask: SecretMask;
}

/** One attempt at a task, under the task's lock. Only this writes the checkpoint. */
export class TaskRun {
  readonly pipeline: PipelineContext;
  readonly task: Task;
  readonly options: TaskRunOptions;
  readonly folder: TaskFolder;
  /** The task's worktree and branch in each repository, the project's last. A run in place has none. */
  readonly spaces: readonly TaskWorktree[];
  /** Of this attempt. */
  usage: Usage = noUsage;
  #checkpoint: Checkpoint;

  constructor(parts: Pick<TaskRun, 'pipeline' | 'task' | 'options' | 'folder'>, checkpoint: Checkpoint) {
    this.pipeline = parts.pipeline;
    this.task = parts.task;
    this.options = parts.options;
    this.folder = parts.folder;
    this.#checkpoint = checkpoint;
    this.spaces = checkpoint.repositories.map((progress) => workspaceOf(this, progress));
  }

  get checkpoint(): Checkpoint {
    return this.#checkpoint;
  }

  /** The workspace in the project's own repository, unless the run is in place. */
  get home(): TaskWorktree | undefined {
    return this.spaces.at(-1);
  }

  get unmerged(): TaskWorktree[] {
    return this.spaces.filter(({ progress }) => progress.merge.status !== 'merged');
  }

  /** The top of the project's working tree: the task's worktree, or in place the user's checkout. */
  get top(): string {
    return this.home?.progress.worktree ?? this.pipeline.checkout.cwd;
  }

  get folders(): TaskFolders {
    return {
      project: join(this.top, this.pipeline.settings.folder ?? ''),
      products: this.spaces
        .slice(0, -1)
        .map(({ progress }) => ({ name: progress.name, path: progress.worktree })),
    };
  }

  /** Added to the environment of the task's agents and commands. */
  get env(): Record<string, string> {
    return { TASUKI_TASK_ID: this.task.id, ...this.pipeline.settings.rules?.environment(this.folders) };
  }

  get paths(): RecordPaths | undefined {
    return recordPathsOf(this.pipeline, this.#checkpoint);
  }

  /** Takes effect at once, and reaches the disk with the next `save`. */
  update(change: Partial<Checkpoint>): void {
    this.#checkpoint = { ...this.#checkpoint, ...change };
  }

  save(change: Partial<Checkpoint> = {}): Promise<void> {
    this.update({ ...change, updatedAt: new Date().toISOString() });
    return this.folder.writeCheckpoint(this.#checkpoint);
  }

  /** A path in this run's folder. */
  file(name: string): string {
    return this.folder.fileOf(this.#checkpoint.runId, name);
  }

  notify(message: string): void {
    this.pipeline.emit({ type: 'notice', message: `${this.task.id}: ${message}` });
  }
}

/** How a file or a setting of a repository is named outside it. */
export function qualified(repository: string, name: string): string {
  return repository === PROJECT ? name : `${repository}:${name}`;
}

export function destinationOf({ destinations }: PipelineContext, name: string): Destination {
  const destination = destinations.get(name);
  if (destination) return destination;
  throw new TasukiError(
    'invalid_config',
    `the task has work in ${name}, which is no longer a repository of the project`,
    {
      hint: 'Declare the repository again and resume, or restart the task.',
    },
  );
}

function workspaceOf(run: TaskRun, first: RepositoryProgress): TaskWorktree {
  const { name } = first;
  const current = (): RepositoryProgress =>
    run.checkpoint.repositories.find((other) => other.name === name) ?? first;
  return {
    repo: destinationOf(run.pipeline, name).repo,
    get progress(): RepositoryProgress {
      return current();
    },
    record: (change) =>
      run.save({
        repositories: run.checkpoint.repositories.map((other) =>
          other.name === name ? { ...other, ...change } : other,
        ),
      }),
    isRecord: (path) => name === PROJECT && run.paths?.isEvidence(path) === true,
    keptRef: `refs/tasuki/kept/${run.folder.key}/${run.checkpoint.runId}`,
    asideDir: run.file(name === PROJECT ? 'aside' : `aside-${name}`),
    recordDir: run.folder.recordDir,
    signal: run.options.signal,
    onNotice: (message) => run.notify(message),
  };
}
