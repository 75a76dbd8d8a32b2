import { openLandings, type TargetLandings, type TaskLanding } from '@tasuki/pipeline-runner';
import type { Project } from '@tasuki/run-options';
import { worktreesOf } from '@tasuki/run-state-machine';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import { unlessUnreadable } from '@tasuki/run-system';
import type { TaskRecord } from './fold.ts';
import { completedCommitOf, completedHashOf } from './runner-events.ts';

type Records = ReadonlyMap<string, TaskRecord>;

/** What git says of a board's tasks, set against what their events say. */
export class LandedWork {
  readonly #project: Project;
  readonly #landings: TargetLandings;

  static async open(project: Project): Promise<LandedWork> {
    return new LandedWork(project, await openLandings(project.checkout, project.env));
  }

  private constructor(project: Project, landings: TargetLandings) {
    this.#project = project;
    this.#landings = landings;
  }

  get isShallow(): boolean {
    return this.#landings.isShallow;
  }

  deepen(): Promise<void> {
    return this.#landings.deepen();
  }

  read(records: Records): Promise<void> {
    const known = new Map<string, string>();
    for (const [id, record] of records) {
      const commit = completedCommitOf(record);
      if (commit) known.set(id, commit);
    }
    return this.#landings.refresh({ ids: new Set(records.keys()), known });
  }

  of(id: string, record: TaskRecord): TaskLanding | undefined {
    const [landing, commit] = [this.#landings.all.get(id), completedCommitOf(record)];
    if (commit)
      return landing ?? { id, hash: completedHashOf(record) ?? '', status: 'reverted', commit, time: 0 };
    const { ts = '', refs } = record.reopening ?? {};
    // By its time too, since a rebase gives it another id.
    const isOld = landing && (landing.commit === refs?.commit || 1000 * landing.time <= Date.parse(ts));
    return isOld ? undefined : landing;
  }

  /** Whether this clone's run of the task has begun to land. It then has to finish, so as to clean up. */
  isLandingHere(id: string): boolean {
    const checkpoint = unlessUnreadable(() =>
      new TaskFolder(this.#project.runsDir, taskKey(id)).readCheckpoint(),
    );
    const merge = checkpoint && worktreesOf(checkpoint)?.project.merge;
    return merge !== undefined && merge.status !== 'pending';
  }
}
