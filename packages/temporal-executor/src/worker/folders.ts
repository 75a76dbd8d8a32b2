import { randomBytes } from 'node:crypto';
import { mkdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { discardWorktree, type Checkout } from '@tasuki/repo-integration';
import type { Project } from '@tasuki/run-options';
import {
  endRecordedProcesses,
  listFolder,
  makeRunsDir,
  tryLock,
  unlessMissing,
  type Lock,
} from '@tasuki/run-system';

/** Where one attempt works. */
export interface JobFolder {
  worktree: string;
  /** Holds its logs. While it exists, the worktree is the worker's to delete. */
  folder: string;
  recordDir: string;
}

/** A worker's folders in its clone. Several workers may share a clone, each with folders of its own. */
export class WorkerFolders {
  readonly #project: Project;
  readonly #repo: Checkout;
  readonly #id: string;
  readonly #lock: Lock;
  #jobCount = 0;

  /** First ends the agents of workers that were killed in this clone, and removes their worktrees. */
  static async open(project: Project, repo: Checkout): Promise<WorkerFolders> {
    makeRunsDir(project);
    for (const id of listFolder(join(project.runsDir, 'workers')))
      await (await WorkerFolders.#take(project, repo, id))?.close();
    const folders = await WorkerFolders.#take(project, repo, randomBytes(6).toString('hex'));
    if (!folders) throw new Error('A new worker id is taken');
    return folders;
  }

  static async #take(project: Project, repo: Checkout, id: string): Promise<WorkerFolders | undefined> {
    const { lock } = await tryLock(join(project.runsDir, 'locks', 'workers', id), { actor: 'worker' });
    return lock && new WorkerFolders(project, repo, id, lock);
  }

  private constructor(project: Project, repo: Checkout, id: string, lock: Lock) {
    this.#project = project;
    this.#repo = repo;
    this.#id = id;
    this.#lock = lock;
  }

  get #folder(): string {
    return join(this.#project.runsDir, 'workers', this.#id);
  }

  newJobFolder(): JobFolder {
    const jobFolder = this.#jobFolderNamed(String(++this.#jobCount));
    mkdirSync(jobFolder.folder, { recursive: true });
    symlinkSync(jobFolder.worktree, join(jobFolder.folder, 'worktree'));
    return jobFolder;
  }

  async clear(jobFolder: JobFolder, { keepWorktree = false } = {}): Promise<void> {
    await endRecordedProcesses(jobFolder.recordDir);
    if (!keepWorktree) await discardWorktree(this.#repo, jobFolder.worktree);
    await rm(jobFolder.folder, { recursive: true, force: true });
  }

  /** No attempt may be at work. */
  async close(): Promise<void> {
    try {
      for (const job of listFolder(this.#folder).map((name) => this.#jobFolderNamed(name))) {
        // A worker that was killed may have had another home, and so another folder of worktrees.
        const worktree = unlessMissing(() => readlinkSync(join(job.folder, 'worktree'))) ?? job.worktree;
        await this.clear({ ...job, worktree });
      }
      await rm(this.#folder, { recursive: true, force: true });
    } finally {
      this.#lock.release();
    }
  }

  #jobFolderNamed(name: string): JobFolder {
    const folder = join(this.#folder, name);
    const worktree = join(this.#project.pipeline.worktree.baseDir, `_worker-${this.#id}-${name}`);
    return { worktree, folder, recordDir: join(folder, 'processes') };
  }
}
