import { relative } from 'node:path';
import { findCheckout, listDirtyPaths, listPaths, type Folder } from '@tasuki/repo-integration';
import { SharedFiles, worktreeExchange, type StrayChanges } from '@tasuki/repo-integration/remote';
import {
  isTasukiError,
  type AgentSite,
  type CallFailure,
  type EventListener,
  type FileExchange,
  type IssuedRecord,
  type LaunchRecord,
  type Workers,
} from '@tasuki/run-contracts';
import type { JournalWriter } from '@tasuki/run-store';
import type { AgentWork } from '../verbs/work.ts';
import type { Plan } from './plan.ts';

/** A call that goes to a worker. */
export interface WorkerCall {
  site: AgentSite;
  /** Set once the agent has made edits that cannot come back. */
  failure?: CallFailure;
}

const HOW_TO_EDIT = 'On workers, an agent that edits needs task() or isolation: "worktree"';

/** The `agent()` calls of one attempt that go to workers, and the journal's record of which are there. */
export class RemoteCalls {
  readonly #plan: Plan;
  readonly #workers: Workers;
  readonly #journal: Pick<JournalWriter, 'append' | 'commit'>;
  readonly #notify: (message: string) => void;
  readonly #launches: Map<number, LaunchRecord>;
  #shared: Promise<SharedFiles> | undefined;
  #hasUsedRemote: boolean;

  constructor(
    plan: Plan,
    workers: Workers,
    journal: Pick<JournalWriter, 'append' | 'commit'>,
    emit: EventListener,
  ) {
    this.#plan = plan;
    this.#workers = workers;
    this.#journal = journal;
    this.#notify = (message) => emit({ type: 'notice', message });
    this.#launches = plan.history.launches;
    // An earlier attempt may have been killed before it cleared the remote.
    this.#hasUsedRemote = plan.history.attempts.length > 1;
  }

  isOpen(callId: number): boolean {
    return this.#launches.get(callId)?.open === true;
  }

  /** `cwd` is in the user's checkout, or in the call's `own` folder. */
  async prepare(
    { id, label }: IssuedRecord,
    { call, isolated }: AgentWork,
    cwd: string,
    own: Folder | undefined,
  ): Promise<WorkerCall> {
    const { project, folder } = this.#plan;
    const keptRef = `refs/tasuki/kept/${folder.runId}/${id}`;
    const onStrayChanges = ({ ref, files }: StrayChanges): void => {
      const message = `its changes to ${listPaths(files)} are not in your checkout, but in ${ref}. ${HOW_TO_EDIT}.`;
      if (call.allow?.includes('edit')) onWorker.failure = { kind: 'worktree', message };
      this.#notify(`${label}: ${message}`);
    };
    const files: FileExchange = own
      ? worktreeExchange(own, { keptRef, onNotice: this.#notify })
      : (await (this.#shared ??= this.#openShared())).exchange(keptRef, onStrayChanges);
    this.#hasUsedRemote = true;
    const onWorker: WorkerCall = {
      site: this.#workers.siteFor({
        run: folder.runId,
        call: String(id),
        files,
        folder: relative(project.checkout, project.cwd),
        // In the user's checkout it would have found the installed packages, which only a shell can use.
        setUp: isolated || call.allow?.includes('shell') === true,
        launch: this.#launches.get(id),
        record: (launch) => this.#record(id, launch),
        notify: this.#notify,
      }),
    };
    return onWorker;
  }

  /** Call it once the call's result is on disk. */
  settle(callId: number): void {
    this.#launches.delete(callId);
  }

  /** Clears the git remote, unless a resume may still rejoin a launch. What is left does no harm. */
  async release({ scriptEnded }: { scriptEnded: boolean }): Promise<void> {
    const run = this.#plan.folder.runId;
    const open = [...this.#launches].filter(([, launch]) => launch.open);
    if (!this.#hasUsedRemote || (open.length > 0 && !scriptEnded)) return;
    try {
      for (const [id, launch] of open) {
        await this.#workers.abandon({ run, call: String(id) }, launch);
        await this.#record(id, { ...launch, open: false });
      }
      await this.#workers.release(run);
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      this.#notify(`the run’s refs stay on the remote: ${error.message}`);
    }
  }

  #record(id: number, launch: LaunchRecord): Promise<void> {
    this.#launches.set(id, launch);
    this.#journal.append({ type: 'ticket', id, ...launch });
    return this.#journal.commit();
  }

  async #openShared(): Promise<SharedFiles> {
    const { project, settings } = this.#plan;
    const { snapshot: withUncommitted = false } = settings;
    const unseen = withUncommitted ? [] : await listDirtyPaths(project.checkout, project.env);
    if (unseen.length > 0)
      this.#notify(
        `workers see HEAD, without your changes to ${listPaths(unseen)}. --snapshot pushes those too.`,
      );
    return new SharedFiles((await findCheckout(project.cwd, project.env)).checkout, { withUncommitted });
  }
}
