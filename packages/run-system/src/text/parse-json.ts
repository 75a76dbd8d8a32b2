import type * as z from 'zod';

/** `undefined` when the text is not JSON, or not of that shape. */
export function parseJsonAs<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
