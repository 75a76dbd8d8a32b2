import { TasukiError, type JournalRecord } from '@tasuki/run-contracts';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import { unlessUnreadable } from '@tasuki/run-system';
import type { Plan } from '../attempt/plan.ts';
import { digest } from '../replay/digest.ts';

type Kind = 'ask' | 'task';

const LONGEST_STEM = 40;
const PLAIN_ID = /^[a-z0-9]+(-[a-z0-9]+)*$/;

/**
 * Names what must happen only once in a run: a task or a question. The name comes from the call's
 * `id` or else its content, but not from what led to it. Calls that share an `id` are told apart by
 * their content, and equal calls by their number.
 *
 * Replay still keys such a call by its cause, so nothing that follows it is reused past a break.
 * When it misses, its name finds the landing or the answer that it already has.
 */
export class LastingNames {
  readonly #plan: Pick<Plan, 'folder' | 'history'>;
  readonly #record: (record: JournalRecord) => void;
  /** By `KIND/NAME`, the hash of the call that has that name in this attempt. */
  readonly #taken = new Map<string, string>();
  /** The names that a call with new content has taken, as the only one with its `id`. */
  readonly #reworded = new Set<string>();

  constructor(plan: Pick<Plan, 'folder' | 'history'>, record: (record: JournalRecord) => void) {
    this.#plan = plan;
    this.#record = record;
  }

  /** Safe in a path, a branch and a shell. Stored runs depend on exactly how it is made. */
  next(kind: Kind, id: string | undefined, content: object): string {
    const hash = hashOfContent(content);
    const stem = `${kind}/${id === undefined ? hash.slice(0, 12) : nameOfId(id)}`;
    const key = id === undefined ? firstFree(stem, [this.#taken]) : this.#byContent(stem, hash, id);
    this.#taken.set(key, hash);
    return nameIn(key);
  }

  #byContent(stem: string, hash: string, id: string): string {
    const { names } = this.#plan.history;
    const known = keysOf(stem, names);
    const free = known.filter((key) => !this.#taken.has(key));
    const mistaken = known.find((key) => this.#isMistaken(key, hash));
    if (mistaken) this.#takeBack(mistaken, { stem, hash, id });

    const same =
      free.find((key) => this.#hashesOf(key).has(hash)) ?? free.find((key) => this.#hashesOf(key).size === 0);
    const key = same ?? (known.length === 1 ? free[0] : undefined) ?? firstFree(stem, [names, this.#taken]);
    if (!same && known.includes(key)) {
      this.#reworded.add(key);
      for (const earlier of this.#hashesOf(key)) this.#bind(key, earlier);
    }
    this.#bind(key, hash);
    return key;
  }

  /** A call has passed for a rewording of this one, which now turns up itself. */
  #isMistaken(key: string, hash: string): boolean {
    return this.#reworded.has(key) && this.#taken.get(key) !== hash && this.#hashesOf(key).has(hash);
  }

  #takeBack(key: string, { stem, hash, id }: { stem: string; hash: string; id: string }): void {
    const { names, landed } = this.#plan.history;
    this.#reworded.delete(key);
    // A task that had not landed was started anew by the other, whose name this now is.
    if (key.startsWith('task/') && !landed.has(nameIn(key))) return this.#unbind(key, hash);
    const other = this.#taken.get(key) ?? '';
    this.#bind(firstFree(stem, [names, this.#taken]), other);
    this.#unbind(key, other);
    throw new TasukiError(
      'invalid_input',
      `a new call with the id "${id}" came before this one, and was given this one’s result`,
      { hint: 'Resume the run: the two are now told apart, and the new one will be made' },
    );
  }

  /** A journal of 0.1.0 has no hashes, but a task's checkpoint has one. */
  #hashesOf(key: string): ReadonlySet<string> {
    const { history, folder } = this.#plan;
    const hashes = history.names.get(key) ?? new Set();
    if (hashes.size > 0 || !key.startsWith('task/')) return hashes;
    const task = new TaskFolder(folder.runsDir, taskKey(`${folder.runId}-${nameIn(key)}`));
    return new Set([unlessUnreadable(() => task.readCheckpoint())?.task.hash ?? []].flat());
  }

  #bind(name: string, hash: string): void {
    const { names } = this.#plan.history;
    if (names.get(name)?.has(hash)) return;
    names.set(name, new Set(names.get(name)).add(hash));
    this.#record({ type: 'named', name, hash });
  }

  #unbind(name: string, hash: string): void {
    this.#plan.history.names.get(name)?.delete(hash);
    this.#record({ type: 'named', name, hash, undone: true });
  }
}

export function hashOfContent(content: object): string {
  return digest(content).slice(0, 16);
}

function keysOf(stem: string, names: ReadonlyMap<string, unknown>): string[] {
  return [...names.keys()].filter((key) => key === stem || key.startsWith(`${stem}_`));
}

function firstFree(stem: string, used: readonly ReadonlyMap<string, unknown>[]): string {
  for (let number = 1; ; number++) {
    const key = number === 1 ? stem : `${stem}_${number}`;
    if (!used.some((keys) => keys.has(key))) return key;
  }
}

function nameIn(key: string): string {
  return key.slice(key.indexOf('/') + 1);
}

function nameOfId(id: string): string {
  if (id.length <= LONGEST_STEM && PLAIN_ID.test(id)) return id;
  const words =
    id
      .slice(0, LONGEST_STEM)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return [...words, digest(id).slice(0, 12)].join('-');
}
