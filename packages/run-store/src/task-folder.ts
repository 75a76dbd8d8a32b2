import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkpointSchema, TasukiError, type Checkpoint } from '@tasuki/run-contracts';
import { writeAtomically } from '@tasuki/run-system';
import { parseJsonAs, unlessMissing } from '@tasuki/run-system/internal';

const PLAIN_ID = /^[a-z0-9]+([-_][a-z0-9]+)*$/;

/** One task's run data: its latest checkpoint, and a folder of logs for each of its runs. */
export class TaskFolder {
  /** The task's name in paths and refs: see `taskKey`. */
  readonly key: string;
  /** Held by the process that runs the task. */
  readonly lockPath: string;
  /** Notes the task's programs while they run. */
  readonly recordDir: string;
  readonly #path: string;
  readonly #checkpointPath: string;

  /** A run in place has a checkpoint of its own, so that it never costs one that waits in a worktree. */
  constructor(runsDir: string, key: string, { inPlace = false } = {}) {
    this.key = key;
    this.#path = join(runsDir, 'tasks', key);
    this.#checkpointPath = join(this.#path, inPlace ? 'in-place.json' : 'checkpoint.json');
    this.lockPath = join(runsDir, 'locks', 'tasks', key);
    this.recordDir = join(this.#path, 'processes');
  }

  static list(runsDir: string): TaskFolder[] {
    const keys = unlessMissing(() => readdirSync(join(runsDir, 'tasks'))) ?? [];
    return keys.flatMap((key) => [false, true].map((inPlace) => new TaskFolder(runsDir, key, { inPlace })));
  }

  /** `undefined` if the task has never run. Throws `damaged_record`. */
  readCheckpoint(): Checkpoint | undefined {
    const file = this.#checkpointPath;
    const text = unlessMissing(() => readFileSync(file, 'utf8'));
    if (text === undefined) return undefined;
    const checkpoint = parseJsonAs(checkpointSchema, text);
    if (checkpoint) return checkpoint;
    throw new TasukiError('damaged_record', 'damaged, or written by a newer Tasuki', {
      location: { file },
      hint: 'Update Tasuki, or delete the file to start the task anew. Its work is kept under refs/tasuki/kept/.',
    });
  }

  writeCheckpoint(checkpoint: Checkpoint): Promise<void> {
    return writeAtomically(this.#checkpointPath, `${JSON.stringify(checkpoint, null, 2)}\n`);
  }

  fileOf(runId: string, name: string): string {
    return join(this.#path, runId, name);
  }
}

/**
 * A name that is safe in a path and in a ref. No two ids share one, even where the file system
 * ignores case: an id that is not plain gets a hash after `--`, which no plain id holds.
 */
export function taskKey(taskId: string): string {
  if (PLAIN_ID.test(taskId)) return taskId;
  const words = taskId.match(/[A-Za-z0-9]+/g) ?? ['task'];
  return `${words.join('-').slice(0, 48)}--${createHash('sha256').update(taskId).digest('hex').slice(0, 10)}`;
}

export function newTaskRunId(now: Date): string {
  return `${now.toISOString().replace(/[-:.]/g, '')}-${randomBytes(4).toString('hex')}`;
}
