import { setImmediate as drained } from 'node:timers/promises';
import { runInThisContext } from 'node:vm';
import type { AttemptRecord, JournalRecord } from '@tasuki/run-contracts';
import { foldJournal } from '../src/replay/history.ts';
import { Replay } from '../src/replay/replay.ts';
import type { Agent, Attempt, Player } from './replay-oracle.ts';
import type { TracedCall } from './script-shapes.ts';

interface OpenCall {
  id: number;
  /** Recorded results come first, in their order. Live ones follow in the order in which they end. */
  turn: [live: 0 | 1, order: number];
  settle(): string | null;
  resolve(value: string | null): void;
}

type Stage = (previous: unknown, item: unknown) => unknown;

const parallel = (thunks: (() => unknown)[]) => Promise.all(thunks.map((thunk) => thunk()));
const pipeline = (items: unknown[], ...stages: Stage[]) =>
  Promise.all(
    items.map((item) =>
      stages.reduce<Promise<unknown>>(
        (value, stage) => value.then((got) => stage(got, item)),
        Promise.resolve(item),
      ),
    ),
  );

/**
 * Plays attempts with the real history and the real rules of replay, and with no sandbox, disk or
 * clock. So it gets through hundreds of scenarios in the time that the whole runner takes for one.
 */
export class ModelPlayer implements Player {
  #records: JournalRecord[] = [];

  async play(body: string, { prefix, retryFailed, delays }: Attempt, answer: Agent): Promise<TracedCall[]> {
    const records = this.#records;
    records.push({ type: 'attempt', retryFailed, settings: {} } as AttemptRecord);
    const replay = new Replay(foldJournal(records), prefix ? 'prefix' : 'causal');
    const open: OpenCall[] = [];
    let now = 0;

    const agent = (prompt: string, { label }: { label: string }) =>
      new Promise<string | null>((resolve) => {
        const match = replay.match({ kind: 'agent', content: prompt, options: '', label });
        if (match.hit) {
          const { id, order, value = null } = match.settled;
          records.push({ type: 'reused', id });
          open.push({ id, turn: [0, order], settle: () => value as string | null, resolve });
          return;
        }
        const { id } = match.issued;
        const endsAt = now + delays[records.push(match.issued) % delays.length]!;
        const settle = () => {
          now = endsAt;
          const value = answer(prompt, label);
          const end = value === null ? { failure: { kind: 'crashed' as const, message: '' } } : { value };
          records.push({ type: 'settled', id, at: '', spent: 0, ...end });
          return value;
        };
        open.push({ id, turn: [1, endsAt], settle, resolve });
      });

    let trace: TracedCall[] | undefined;
    const script = runInThisContext(`async (agent, parallel, pipeline) => {${body}}`);
    const ended = script(agent, parallel, pipeline).then((value: TracedCall[]) => (trace = value));
    for (await drained(); !trace && open.length > 0; await drained()) {
      const next = open.sort(({ turn: a }, { turn: b }) => a[0] - b[0] || a[1] - b[1]).shift()!;
      const value = next.settle();
      replay.deliver(next.id);
      next.resolve(value);
    }
    records.push({ type: 'ended', at: '', status: 'completed', scriptEnded: true });
    return ended;
  }

  records(): JournalRecord[] {
    return this.#records;
  }

  crash(percent: number): void {
    const start = this.#records.findLastIndex(({ type }) => type === 'attempt') + 1;
    this.#records.length = start + Math.floor(((this.#records.length - start) * percent) / 100);
  }
}
