import type { RunAgent } from '@tasuki/agent-runner';
import type { MergeQueue, Repository, Workspace } from '@tasuki/repo-integration';
import {
  noUsage,
  type Checkpoint,
  type EventListener,
  type PipelineSettings,
  type RepositoryProgress,
  type Task,
  type Usage,
} from '@tasuki/run-contracts';
import type { TaskFolder } from '@tasuki/run-store';
import type { SecretMask } from '@tasuki/run-system';
import type { TaskRunOptions } from './pipeline-types.ts';

/** What the tasks of one pipeline share. */
export interface PipelineContext {
  repo: Repository;
  queue: MergeQueue;
  runsDir: string;
  settings: PipelineSettings;
  runAgent: RunAgent;
  emit: EventListener;
  mask: SecretMask;
}

/** One attempt at a task, under the task's lock. Only this writes the checkpoint. */
export class TaskRun {
  readonly pipeline: PipelineContext;
  readonly task: Task;
  readonly options: TaskRunOptions;
  readonly folder: TaskFolder;
  /** The task's worktree and branch. */
  readonly space: Workspace;
  /** Of this attempt. */
  usage: Usage = noUsage;
  #checkpoint: Checkpoint;

  constructor(parts: Pick<TaskRun, 'pipeline' | 'task' | 'options' | 'folder'>, checkpoint: Checkpoint) {
    this.pipeline = parts.pipeline;
    this.task = parts.task;
    this.options = parts.options;
    this.folder = parts.folder;
    this.#checkpoint = checkpoint;
    this.space = workspaceOf(this);
  }

  get checkpoint(): Checkpoint {
    return this.#checkpoint;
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

function workspaceOf(run: TaskRun): Workspace {
  return {
    repo: run.pipeline.repo,
    get progress(): RepositoryProgress {
      return run.checkpoint.repositories[0];
    },
    record: (change) => {
      const [own, ...others] = run.checkpoint.repositories;
      return run.save({ repositories: [{ ...own, ...change }, ...others] });
    },
    keptRef: `refs/tasuki/kept/${run.folder.key}/${run.checkpoint.runId}`,
    asideDir: run.file('aside'),
    recordDir: run.folder.recordDir,
    signal: run.options.signal,
    onNotice: (message) => run.notify(message),
  };
}
