import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findLandedTasks, type LandedTask } from '@tasuki/pipeline-runner';
import { findCommit, listKeptRefs } from '@tasuki/repo-integration';
import { describeProblem, isTasukiError } from '@tasuki/run-contracts';
import { readJournal, TaskFolder, taskKey, WorkflowFolder, type RunListing } from '@tasuki/run-store';
import { shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';

/** Finds what a run has made that has not landed. The run's records are how a person finds it again. */
export class UnlandedWork {
  readonly #runsDir: string;
  readonly #site: Pick<Session, 'cwd' | 'env'>;
  #fromGit: Promise<[string[], Map<string, LandedTask>]> | undefined;

  constructor(runsDir: string, site: Pick<Session, 'cwd' | 'env'>) {
    this.#runsDir = runsDir;
    this.#site = site;
  }

  /** Says where the work is, or why that cannot be known. `undefined` if there is none. */
  async of(run: RunListing): Promise<string | undefined> {
    try {
      return run.kind === 'task' ? await this.#ofTask(run) : this.#ofWorkflow(run);
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      return describeProblem(error);
    }
  }

  #ofWorkflow({ runId }: RunListing): string | undefined {
    const { records } = readJournal(new WorkflowFolder(this.#runsDir, runId).journal);
    const paths = records.flatMap((record) => (record.type === 'worktree' ? record.path : []));
    const kept = paths.find((path) => existsSync(path));
    return kept && `an agent’s changes are in ${shortPath(kept)}`;
  }

  async #ofTask({ runId, name, status, folder }: RunListing): Promise<string | undefined> {
    const { cwd, env } = this.#site;
    const home = new TaskFolder(this.#runsDir, taskKey(name));
    const checkpoint = home.readCheckpoint();
    const unfinished = status !== 'completed' && checkpoint?.runId === runId ? checkpoint.repositories : [];
    for (const { worktree, branch } of unfinished) {
      if (existsSync(worktree)) return `its work has not landed, and is in ${shortPath(worktree)}`;
      if (await findCommit(cwd, env, `refs/heads/${branch}`))
        return `its work has not landed, and is on ${branch}`;
    }
    const [refs, landed] = await (this.#fromGit ??= Promise.all([
      listKeptRefs(cwd, env),
      findLandedTasks(cwd, env),
    ]));
    const waiting = landed.get(name)?.branch;
    if (waiting) return `its branch ${waiting} waits for review`;
    const ref = refs.find((kept) => kept.startsWith(`refs/tasuki/kept/${home.key}/`));
    if (ref) return `work that did not land is in ${ref}`;
    const aside = join(folder, 'aside');
    return existsSync(aside) ? `files that did not land are in ${shortPath(aside)}` : undefined;
  }
}
