import { randomUUID } from 'node:crypto';
import type { SettledRecord } from '@tasuki/run-contracts';
import {
  describeWorkflowRun,
  EventReader,
  readJournal,
  RunFold,
  type StoredEvent,
  type WorkflowFolder,
} from '@tasuki/run-store';
import { excerptOf, readLog } from './excerpts.ts';
import type { Inspect } from './inspections.ts';
import type { CallTexts, RunUpdate } from '../protocol.ts';
import { offerFor } from './workflow-state.ts';

/** A workflow run that a page has open. Each look reads only the events that are new. */
export class FollowedRun {
  readonly #folder: WorkflowFolder;
  readonly #inspect: Inspect;
  #stream: Stream | undefined;

  constructor(folder: WorkflowFolder, inspect: Inspect) {
    this.#folder = folder;
    this.#inspect = inspect;
  }

  async update(after = ''): Promise<RunUpdate> {
    const { problem, questions } = await this.#inspect(this.#folder);
    const { runId, name, status } = describeWorkflowRun(this.#folder);
    const changes = this.#catchUp(status === 'running').changesSince(after);
    const offer = offerFor({ runId, status, questions });
    return { runId, name, status, problem: status === 'running' ? undefined : problem, ...offer, ...changes };
  }

  textsOf(callId: number): CallTexts {
    const stream = this.#catchUp(describeWorkflowRun(this.#folder).status === 'running');
    const settled = stream.settlementOf(callId);
    const answer = settled?.failure ? settled.failure.raw : settled?.value;
    return {
      ...splitLog(this.#folder, callId, stream.firstLaunches.get(callId)),
      answer: answer === undefined ? undefined : excerptOf(answer),
    };
  }

  /** A start or a stop can change every call, so the stream is then read anew. */
  #catchUp(isRunning: boolean): Stream {
    if (this.#stream?.isRunning !== isRunning || !this.#stream.advance())
      this.#stream = new Stream(this.#folder, isRunning);
    return this.#stream;
  }
}

/** The fold of a run's events, with a note of when each call last changed. */
class Stream {
  readonly isRunning: boolean;
  /** By call id: the heading under which its log names the first agent. */
  readonly firstLaunches = new Map<number, string>();
  readonly #id = randomUUID();
  readonly #journal: string;
  readonly #reader: EventReader;
  readonly #fold = new RunFold();
  readonly #changedAt = new Map<number | undefined, number>();
  readonly #settled = new Map<number, SettledRecord>();
  #eventCount = 0;

  constructor(folder: WorkflowFolder, isRunning: boolean) {
    this.isRunning = isRunning;
    this.#journal = folder.journal;
    this.#reader = new EventReader(folder.path);
    for (const event of this.#reader.read()) this.#add(event);
    if (!isRunning) this.#fold.interrupt();
  }

  /** False if an attempt has begun or ended since. */
  advance(): boolean {
    const events = this.#reader.read();
    if (events.some(({ type }) => !this.isRunning || type === 'run_started' || type === 'run_ended'))
      return false;
    for (const event of events) this.#add(event);
    return true;
  }

  changesSince(cursor: string): Pick<RunUpdate, 'cursor' | 'isWhole' | 'view' | 'calls' | 'messages'> {
    const { calls, messages, ...view } = this.#fold.view;
    const [id, ...counts] = cursor.split('.');
    const isWhole = id !== this.#id;
    const [seenEvents = 0, seenCalls = 0, seenMessages = 0] = isWhole ? [] : counts.map(Number);
    return {
      cursor: [this.#id, this.#eventCount, calls.length, messages.length].join('.'),
      isWhole,
      view,
      calls: [...calls.entries()].filter(
        ([place, { callId }]) => place >= seenCalls || (this.#changedAt.get(callId) ?? 0) > seenEvents,
      ),
      messages: messages.slice(seenMessages),
    };
  }

  /** The journal is read again only for a call that has ended since it last was. */
  settlementOf(callId: number): SettledRecord | undefined {
    const state = this.#fold.view.calls.find((call) => call.callId === callId)?.state;
    if (state !== 'done' && state !== 'cached' && state !== 'failed') return undefined;
    if (!this.#settled.has(callId)) {
      for (const record of readJournal(this.#journal).records)
        if (record.type === 'settled') this.#settled.set(record.id, record);
    }
    return this.#settled.get(callId);
  }

  #add(event: StoredEvent): void {
    this.#fold.add(event);
    this.#eventCount++;
    if (!('callId' in event) || event.callId === undefined) return;
    this.#changedAt.set(event.callId, this.#eventCount);
    this.#settled.delete(event.callId);
    if (event.type === 'agent_launched' && !this.firstLaunches.has(event.callId))
      this.firstLaunches.set(event.callId, event.model ? `${event.agent} (${event.model})` : event.agent);
  }
}

/** A call's log opens with its prompt, which ends where the first agent is named. */
function splitLog(folder: WorkflowFolder, callId: number, firstLaunch?: string): CallTexts {
  const head = readLog(folder.runsDir, folder.logOf(callId), 'first');
  if (!head) return {};
  const end = firstLaunch === undefined ? -1 : head.text.indexOf(`\n\n--- ${firstLaunch}\n`);
  const tail = head.note ? readLog(folder.runsDir, folder.logOf(callId), 'last') : undefined;
  if (end < 0) return { prompt: head, log: tail };
  return { prompt: { text: head.text.slice(0, end) }, log: tail ?? { text: head.text.slice(end + 2) } };
}
