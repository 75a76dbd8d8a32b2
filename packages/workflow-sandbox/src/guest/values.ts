import { MAX_ARRAY_LENGTH } from '../limits.ts';
import type { Thrown } from '../protocol.ts';

/** How prompts, titles and log lines become text. No code of the script runs for it. */
export function toText(value: unknown): string {
  return isObject(value) ? '[object]' : String(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/** Copies own fields into plain objects and arrays. Functions vanish, and cycles survive. */
export function copyData(value: unknown, copies = new Map<object, unknown>()): unknown {
  if (typeof value === 'function') return undefined;
  if (!isObject(value)) return value;
  if (copies.has(value)) return copies.get(value);
  if (Array.isArray(value)) {
    checkLength(value);
    const items: unknown[] = [];
    copies.set(value, items);
    for (let index = 0; index < value.length; index++) items.push(copyData(value[index], copies));
    return items;
  }
  const fields = {};
  copies.set(value, fields);
  for (const [key, field] of Object.entries(value)) {
    if (typeof field !== 'function') defineField(fields, key, copyData(field, copies));
  }
  return fields;
}

/** Unlike assignment, this is safe for a key such as `__proto__`. */
export function defineField(target: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

export function checkLength({ length }: unknown[]): void {
  if (length <= MAX_ARRAY_LENGTH) return;
  throw new Error(`An array of ${length} items is over the limit of ${MAX_ARRAY_LENGTH}`);
}

/** A script can throw anything, even an object whose getters throw. */
export function describeThrown(thrown: unknown): Thrown {
  if (!isObject(thrown)) return { name: 'Error', message: String(thrown), stack: '' };
  try {
    const { name, message, stack } = thrown;
    return {
      name: typeof name === 'string' ? name : 'Error',
      message: typeof message === 'string' ? message : (JSON.stringify(thrown) ?? '[object]'),
      stack: typeof stack === 'string' ? stack : '',
    };
  } catch {
    return { name: 'Error', message: '[object]', stack: '' };
  }
}

/** The script's globals reject with plain objects, not with instances of `Error`, as in Claude Code. */
export function toRejection(thrown: unknown, site = ''): Thrown & { toString(): string } {
  const { name, message, stack } = describeThrown(thrown);
  const title = `${name}: ${message}`;
  return { name, message, stack: `${title}\n${stack}${site}`, toString: () => title };
}
