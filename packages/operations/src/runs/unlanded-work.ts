import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findLandedTasks, type LandedTask } from '@tasuki/pipeline-runner';
import { findCommit, listKeptRefs } from '@tasuki/repo-integration';
import { describeProblem, isTasukiError } from '@tasuki/run-contracts';
import { repositoriesOf } from '@tasuki/run-state-machine';
import { readJournal, TaskFolder, taskKey, WorkflowFolder, type RunListing } from '@tasuki/run-store';
import type { Place } from '../project/options.ts';
import type { Wording } from '../project/wording.ts';

/** Finds what a run has made that has not landed. The run's records are how a person finds it again. */
export class UnlandedWork {
  readonly #runsDir: string;
  readonly #place: Required<Place>;
  readonly #wording: Wording;
  #fromGit: Promise<[string[], Map<string, LandedTask>]> | undefined;

  constructor(runsDir: string, place: Required<Place>, wording: Wording) {
    this.#runsDir = runsDir;
    this.#place = place;
    this.#wording = wording;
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
    if (kept) return `an agent’s changes are in ${this.#wording.path(kept)}`;
    const aside = join(new WorkflowFolder(this.#runsDir, runId).path, 'aside');
    return existsSync(aside) ? `files that did not land are in ${this.#wording.path(aside)}` : undefined;
  }

  async #ofTask({ runId, name, status, folder }: RunListing): Promise<string | undefined> {
    const { cwd, env } = this.#place;
    const taskFolder = new TaskFolder(this.#runsDir, taskKey(name));
    const checkpoint = taskFolder.readCheckpoint();
    const unfinished =
      status !== 'completed' && checkpoint?.runId === runId ? repositoriesOf(checkpoint) : [];
    for (const { worktree, branch } of unfinished) {
      if (existsSync(worktree)) return `its work has not landed, and is in ${this.#wording.path(worktree)}`;
      if (await findCommit(cwd, env, `refs/heads/${branch}`))
        return `its work has not landed, and is on ${branch}`;
    }
    const [refs, landed] = await (this.#fromGit ??= Promise.all([
      listKeptRefs(cwd, env),
      findLandedTasks(cwd, env),
    ]));
    const waiting = landed.get(name)?.branch;
    if (waiting) return `its branch ${waiting} waits for review`;
    const ref = refs.find((kept) => kept.startsWith(`refs/tasuki/kept/${taskFolder.key}/`));
    if (ref) return `work that did not land is in ${ref}`;
    const aside = join(folder, 'aside');
    return existsSync(aside) ? `files that did not land are in ${this.#wording.path(aside)}` : undefined;
  }
}
