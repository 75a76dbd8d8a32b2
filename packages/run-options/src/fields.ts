import parseDuration from 'parse-duration';
import * as z from 'zod';
import { suggest } from './suggest.ts';

// Building blocks for the schemas of files that people type.

/** A mapping that refuses an unknown key, and suggests the one that was meant. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? suggest(issue.keys[0] ?? '', Object.keys(shape)) : undefined,
  });
}

/** A list, which may be written as its only item. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess(
    (value) => (value === undefined || Array.isArray(value) ? value : [value]),
    z.array(item),
  );
}

/** Text, though YAML may have taken it for something else, as in `test: true` or `id: 7`. */
export const text: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === 'boolean' || Number.isSafeInteger(value) ? String(value) : value),
  z.string().trim().min(1, 'must not be empty'),
);

/** A number, though it may have been put in quotes. */
export function numeric(schema: z.ZodNumber): z.ZodType<number> {
  return z.preprocess(
    (value) => (typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value),
    schema,
  );
}

/** The longest delay that a timer can hold is just under 25 days. */
const MAX_DURATION_MS = 24 * 24 * 60 * 60 * 1000;

/** In milliseconds. A bare number is refused, since it could mean seconds or minutes. */
export function readDuration(written: string): number | undefined {
  const ms = /^(\d+(\.\d+)? *[a-z]+ *)+$/i.test(written) ? parseDuration(written) : null;
  return ms !== null && ms >= 1 && ms <= MAX_DURATION_MS ? Math.round(ms) : undefined;
}

export const duration: z.ZodType<number> = text.transform((written, context) => {
  const ms = readDuration(written);
  if (ms !== undefined) return ms;
  context.addIssue(`"${written}" is not a duration such as 90s, 30m or 2h, of at most 24d`);
  return z.NEVER;
});
