import { digest } from '../replay/digest.ts';

const LONGEST_STEM = 40;
const PLAIN_ID = /^[a-z0-9]+(-[a-z0-9]+)*$/;

/**
 * Names what must happen only once in a run: a task or a question. The name comes from the call's
 * `id` or else its content, and from its number among equal calls, but not from what led to it.
 *
 * Replay still keys such a call by its cause, so nothing that follows it is reused past a break.
 * When it misses, its name finds the landing or the answer that it already has.
 */
export class LastingNames {
  readonly #occurrences = new Map<string, number>();

  /** Safe in a path, a branch and a shell. Stored runs depend on exactly how it is made. */
  next(kind: 'ask' | 'task', id: string | undefined, content: object): string {
    const name = id === undefined ? digest(content).slice(0, 12) : nameOfId(id);
    const occurrence = (this.#occurrences.get(`${kind}/${name}`) ?? 0) + 1;
    this.#occurrences.set(`${kind}/${name}`, occurrence);
    return occurrence === 1 ? name : `${name}_${occurrence}`;
  }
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
