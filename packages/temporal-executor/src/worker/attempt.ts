import { join } from 'node:path';
import { setUpOf, PROJECT, type CommandSite } from '@tasuki/pipeline-runner/internal';
import { lendWorktree, type LentWorktree } from '@tasuki/repo-integration';
import { messageOf, type PackedFiles } from '@tasuki/run-contracts';
import pRetry from 'p-retry';
import { outlast, withRetries } from '../outages.ts';
import { unwrap, wrap } from '../parcels.ts';
import { jobSchema, type DutyEnd, type Job, type Outcome, type Parcel } from '../protocol.ts';
import { acceptDuty, type Duty } from './duties.ts';
import { StaleAttempt, type Lease } from './lease.ts';
import type { Station } from './station.ts';
import type { Plot } from './yard.ts';

const LONGEST_STRANDED_LOG = 20_000;

/** One worker's try at one launch, in a worktree of its own. */
export class Attempt {
  /** Set when the worktree holds work that exists nowhere else. */
  keepsWorktree = false;
  readonly #station: Station;
  readonly #lease: Lease;
  readonly #plot: Plot;
  readonly #stop: AbortSignal;

  constructor(station: Station, lease: Lease, plot: Plot, stop: AbortSignal) {
    this.#station = station;
    this.#lease = lease;
    this.#plot = plot;
    this.#stop = stop;
  }

  async run(parcel: Parcel): Promise<Parcel> {
    const { remote, repo } = this.#station;
    const { run, content: job } = await unwrap(parcel, jobSchema, remote);
    const duty = acceptDuty(job, this.#station);
    await withRetries(() => remote.fetch(run, job.files.commit), this.#lease.signal);

    const site = this.#siteFor(job);
    const bench = { worktree: this.#plot.worktree, site, lease: this.#lease };
    const furnishing = job.furnish ? setUpOf(site, PROJECT) : { copy: [] };
    const lent = await lendWorktree(repo, { ...site, path: bench.worktree, sent: job.files, furnishing });
    const outcome = { sent: job.files, returned: job.files, notices: duty.notices };
    if ('cause' in lent) return this.#publish(run, { ...outcome, end: duty.hindered(bench, lent) });

    await this.#lease.confirm();
    const end = await duty.perform(bench);
    // Nobody has cancelled the launch, so another worker must take it.
    if (end.kind === 'agent' && end.result.status === 'cancelled') this.#stop.throwIfAborted();
    try {
      const notices = [...duty.notices, ...this.#noticeOfSettings(await lent.changedSettings())];
      return await this.#publish(run, { ...outcome, notices, returned: await collect(lent, duty), end });
    } catch (error) {
      if (error instanceof StaleAttempt || end.kind !== 'agent') throw error;
      return this.#publish(run, { ...outcome, end: this.#stranded(end, error) });
    }
  }

  #siteFor({ taskId }: Job): CommandSite {
    const { project, repo, mask } = this.#station;
    const { worktree, folder, recordDir } = this.#plot;
    const { pipeline: settings, runsDir } = project;
    const rules = settings.rules?.environment({ project: worktree, products: [] });
    return {
      pipeline: { settings, runsDir, checkout: repo, mask, emit: () => {} },
      taskId,
      env: taskId === undefined ? undefined : { TASUKI_TASK_ID: taskId, ...rules },
      recordDir,
      signal: this.#lease.signal,
      logPathOf: (name) => join(folder, `${name}.log`),
    };
  }

  /** The work has been paid for, so this waits out an outage of the git host. */
  #publish(run: string, outcome: Outcome): Promise<Parcel> {
    const { remote, mask } = this.#station;
    const { sent, returned } = outcome;
    // Only what agents and checks have said is masked: a variable such as CACHE_KEY may hold a commit's id.
    const end: unknown = JSON.parse(JSON.stringify(outcome.end), (_, value: unknown) =>
      typeof value === 'string' ? mask(value) : value,
    );
    const fenced = <T>(push: () => Promise<T>): Promise<T> => this.#lease.confirm().then(push);
    const carrier = {
      pushText: (name: string, text: string) => fenced(() => remote.pushText(name, text)),
      fetchText: (name: string, commit: string) => remote.fetchText(name, commit),
    };
    const mayPass = (error: unknown): boolean =>
      !(error instanceof StaleAttempt) && !this.#lease.signal.aborted;
    return outlast(mayPass, async () => {
      if (returned.commit !== sent.commit) await fenced(() => remote.push(run, returned.commit));
      return wrap({ ...outcome, end }, run, carrier);
    });
  }

  #stranded(end: Extract<DutyEnd, { kind: 'agent' }>, error: unknown): DutyEnd {
    this.keepsWorktree = true;
    const place = `${this.#plot.worktree} on the worker ${this.#station.name}`;
    const message = `the agent’s work could not be sent back, and is kept in ${place}: ${messageOf(error)}`;
    // It may be the git host that failed, so this must be small enough to go through Temporal.
    return {
      ...end,
      result: { status: 'failed', kind: 'workspace', message },
      log: end.log.slice(-LONGEST_STRANDED_LOG),
    };
  }

  #noticeOfSettings(names: readonly string[]): string[] {
    if (names.length === 0) return [];
    return [`git settings changed in the clone of the worker ${this.#station.name}: ${names.join(', ')}`];
  }
}

/** Ctrl-C at the worker's terminal reaches git too, and must not cost the work. */
function collect(lent: LentWorktree, { trackedOnly }: Duty): Promise<PackedFiles> {
  return pRetry(() => lent.pack({ trackedOnly }), { retries: 1, minTimeout: 0 });
}
