import * as z from 'zod';
import type { Client } from '../client/client.ts';

const PAGE_SIZE = 50;
/** A server may be set to give fewer than were asked for. A page below this size is taken for the last. */
const SMALLEST_FULL_PAGE = 10;

/** Several of Gitea's lists send no `Link` header, so pages are asked for by number. */
export async function allPages<T>(
  client: Client,
  route: string,
  schema: z.ZodType<T[] | null>,
  fields: Record<string, unknown> = {},
  isEnough?: (page: T[]) => boolean,
): Promise<T[]> {
  const all: T[] = [];
  for (let page = 1, fullSize = SMALLEST_FULL_PAGE; ; page++) {
    const items = (await client.call(route, schema, { ...fields, page, limit: PAGE_SIZE })) ?? [];
    all.push(...items);
    if (items.length < fullSize || isEnough?.(items)) return all;
    fullSize = items.length;
  }
}

export function listOf<T>(schema: z.ZodType<T>): z.ZodType<T[] | null> {
  return z.array(schema).nullable();
}
