import type { GitRemote } from '@tasuki/repo-integration';
import { TasukiError, type LaunchControl, type LaunchRecord, type RemoteCall } from '@tasuki/run-contracts';
import { withRetries } from '../outages.ts';
import { unwrap, wrap } from '../parcels.ts';
import {
  outcomeSchema,
  refusalSchema,
  type DutyEnd,
  type Job,
  type Parcel,
  type Refusal,
} from '../protocol.ts';
import { follow, submit } from './launches.ts';
import type { Lookout } from './lookout.ts';
import type { Server } from './server.ts';

export interface Line {
  server: Server;
  lookout: Lookout;
}

/** What the errands of one run share. */
export interface Office {
  queue: string;
  remote: GitRemote;
  lostAfterMs: number;
  connect(): Promise<Line>;
  ready(signal?: AbortSignal): Promise<void>;
  passOn(notice: string): void;
}

export type End = DutyEnd | ({ kind: 'refused' } & Refusal);

export function launchIdOf(
  { run, call }: Pick<RemoteCall, 'run' | 'call'>,
  { launch }: LaunchRecord,
): string {
  return `${run}/${call}/${launch}`;
}

/** Takes one errand to the workers and back. An end is given only once its files are in place. */
export class Dispatch {
  readonly #errand: RemoteCall;
  readonly #office: Office;
  #ticket: LaunchRecord;

  constructor(errand: RemoteCall, office: Office) {
    this.#errand = errand;
    this.#office = office;
    this.#ticket = errand.launch ?? { launch: 0, open: false };
  }

  /** The end of the launch that was left open, unless there is none. */
  async rejoin(control: LaunchControl): Promise<End | undefined> {
    return this.#ticket.open ? this.#awaitEnd(control) : undefined;
  }

  /** Gives nothing if `control` has stopped the launch. */
  async send(duty: Job['duty'], control: LaunchControl): Promise<End | undefined> {
    const { signal, stopWaiting } = control;
    signal?.throwIfAborted();
    const { queue: taskQueue, lostAfterMs } = this.#office;
    await this.#office.ready(signal);
    const job = await this.#pack(duty, signal);
    // Once this is on disk, a restarted coordinator looks for the launch before it sends another.
    await this.#record({ launch: this.#ticket.launch + 1, open: true });
    const workflowId = launchIdOf(this.#errand, this.#ticket);
    await submit((await this.#office.connect()).server, { workflowId, taskQueue, job, lostAfterMs }, signal);

    const end = await this.#awaitEnd(control);
    if (end || signal?.aborted || stopWaiting?.aborted) return end;
    throw new TasukiError('no_worker', `the launch ${workflowId} was ended in Temporal, without a result`, {
      hint: 'Resuming sends it again.',
    });
  }

  /** Says that the launch has been dealt with, so that no later process takes its end again. */
  close(): Promise<void> {
    return this.#record({ ...this.#ticket, open: false });
  }

  async #pack(duty: Job['duty'], signal: AbortSignal | undefined): Promise<Parcel> {
    const { run, files: exchange, folder, setUp, taskId } = this.#errand;
    const { remote } = this.#office;
    const files = await exchange.pack();
    const job: Job = { files, shared: exchange.shared, folder, furnish: setUp, taskId, duty };
    const ship = async (): Promise<Parcel> => {
      await remote.push(run, files.commit);
      return wrap(job, run, remote);
    };
    return withRetries(ship, signal);
  }

  async #awaitEnd(control: LaunchControl): Promise<End | undefined> {
    const { server, lookout } = await this.#office.connect();
    const workflowId = launchIdOf(this.#errand, this.#ticket);
    const notify = (message: string): void => this.#errand.notify(message);
    const fate = await lookout.during(workflowId, notify, () => follow(server, workflowId, control));
    if (fate === 'open') return undefined;
    if (fate === 'unknown')
      notify(`the Temporal server does not know the launch ${workflowId}, so it is sent anew`);
    if (fate === 'lost' || fate === 'unknown') return this.close().then(() => undefined);
    const { refusal } = refusalSchema.safeParse(fate).data ?? {};
    return refusal ? { kind: 'refused', ...refusal } : this.#receive(fate);
  }

  async #receive(parcel: Parcel): Promise<DutyEnd> {
    const { remote } = this.#office;
    const { sent, returned, notices, end } = await withRetries(async () => {
      const { run, content } = await unwrap(parcel, outcomeSchema, remote);
      if (content.returned.commit !== content.sent.commit) await remote.fetch(run, content.returned.commit);
      return content;
    });
    await this.#errand.files.unpack(sent, returned);
    for (const notice of notices) this.#office.passOn(notice);
    return end;
  }

  async #record(ticket: LaunchRecord): Promise<void> {
    await this.#errand.record(ticket);
    this.#ticket = ticket;
  }
}
