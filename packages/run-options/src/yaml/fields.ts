import parseDuration from 'parse-duration';
import * as z from 'zod';
import { suggest } from '../suggest.ts';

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

/** A list of names that cannot hold a comma, so it may also be written as `a, b`. */
export function wordsOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => {
    const words = typeof value === 'string' ? value.split(',').map((word) => word.trim()) : undefined;
    return words?.filter(Boolean) ?? value;
  }, listOf(item));
}

const MAX_PATH_LENGTH = 4096;

/** A list of paths or globs. These can hold a comma, so `a, b` might be one or two. */
export function pathsOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value, context) => {
    if (typeof value === 'string' && /^[^{]*,/.test(value))
      context.addIssue('put several paths in brackets, as [a, b], and one that holds a comma as ["a, b"]');
    if ([value].flat().some((path) => typeof path === 'string' && path.length > MAX_PATH_LENGTH))
      context.addIssue('a path can have at most 4,096 characters');
    return value;
  }, listOf(item));
}

/** Text, though YAML may have taken it for something else, as in `test: true` or `id: 7`. */
export const text: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === 'boolean' || typeof value === 'number' ? String(value) : value),
  z.string().trim().min(1, 'must not be empty'),
);

/** A number, though it may have been put in quotes or spelt like `1.0`. */
export function numeric<T extends number>(schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess(
    (value) =>
      typeof value === 'string' && /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value)
        ? Number(value)
        : value,
    schema,
  );
}

/** True or false, though it may have been written as `yes` or `off`. */
export const flag: z.ZodType<boolean> = z.preprocess(
  (value) => z.stringbool().safeParse(value).data ?? value,
  z.boolean(),
);

export const firstVersion: z.ZodType<1> = numeric(z.literal(1));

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
