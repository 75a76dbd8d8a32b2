// The engine's own URL extension does not load on Node 20. These classes hold text, and Node's do the work.
import { callNative } from './host.ts';
import { isObject, toText } from './values.ts';

type Pair = [name: string, value: string];

/** Where a `URLSearchParams` keeps its text: in itself, or in the URL that it belongs to. */
interface Query {
  search: string;
}

const URL_PARTS = 'href origin protocol username password host hostname port pathname search hash'.split(' ');
const QUERY_METHODS = 'append delete get getAll has set sort'.split(' ');

const queries = new WeakMap<object, Query>();

export class URL {
  declare search: string;
  #href: string;
  readonly #searchParams = new URLSearchParams();

  constructor(url: unknown, base?: unknown) {
    this.#href = callNative('URL', (base === undefined ? [url] : [url, base]).map(String), 'href').text;
    queries.set(this.#searchParams, this);
  }

  static parse(url: unknown, base?: unknown): URL | null {
    try {
      return new URL(url, base);
    } catch {
      return null;
    }
  }

  static canParse(url: unknown, base?: unknown): boolean {
    return URL.parse(url, base) !== null;
  }

  get searchParams(): URLSearchParams {
    return this.#searchParams;
  }

  toString(): string {
    return this.#href;
  }

  toJSON(): string {
    return this.#href;
  }

  static {
    for (const part of URL_PARTS) {
      Object.defineProperty(this.prototype, part, {
        get(this: URL): unknown {
          return callNative('URL', [this.#href], part).value;
        },
        set(this: URL, value: unknown) {
          this.#href = callNative('URL', [this.#href], part, [String(value)]).text;
        },
      });
    }
  }
}

export class URLSearchParams {
  constructor(init: unknown = '') {
    queries.set(this, { search: callNative('URLSearchParams', [toQueryInit(init)], 'size').text });
  }

  get size(): number {
    return this.#call('size').value as number;
  }

  entries(): IterableIterator<Pair> {
    return (this.#call('entries').value as Pair[]).values();
  }

  keys(): IterableIterator<string> {
    return (this.#call('keys').value as string[]).values();
  }

  values(): IterableIterator<string> {
    return (this.#call('values').value as string[]).values();
  }

  forEach(visit: (value: string, name: string, params: this) => void, thisArg?: unknown): void {
    for (const [name, value] of this) visit.call(thisArg, value, name, this);
  }

  [Symbol.iterator](): IterableIterator<Pair> {
    return this.entries();
  }

  toString(): string {
    return this.#call('size').text;
  }

  #call(member: string, args: unknown[] = []): { value?: unknown; text: string } {
    const query = queries.get(this) as Query;
    const result = callNative('URLSearchParams', [query.search], member, args.map(String));
    if (['append', 'delete', 'set', 'sort'].includes(member)) query.search = result.text;
    return result;
  }

  static {
    for (const method of QUERY_METHODS) {
      Object.defineProperty(this.prototype, method, {
        value(this: URLSearchParams, ...args: unknown[]): unknown {
          return this.#call(method, args).value;
        },
      });
    }
  }
}

function toQueryInit(init: unknown): string | string[][] {
  if (!isObject(init)) return toText(init ?? '');
  const pairs = Symbol.iterator in init ? (init as Iterable<Iterable<unknown>>) : Object.entries(init);
  return Array.from(pairs, (pair) => Array.from(pair, String));
}
