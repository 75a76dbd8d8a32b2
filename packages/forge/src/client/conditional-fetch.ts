import { hash } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, parseJsonAs, unlessMissing, writeAtomically } from '@tasuki/run-system';
import * as z from 'zod';

const KEEP_MS = 7 * 24 * 3_600_000;
/** GitHub's description of a private repository holds a token for cloning it. */
const HOLDS_TOKEN = /"temp_clone_token":\s*"[^"]/;

const entrySchema = z.object({
  version: z.literal(1),
  etag: z.string(),
  link: z.string().nullable(),
  body: z.string(),
});

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Asks for a reply only if it has changed, which GitHub does not count. An entry that cannot be read is asked for anew. */
export function conditionalFetch(folder: string, next: Fetch): Fetch {
  removeOldEntries(folder);
  return async (url, init) => {
    if (init.method !== 'GET') return next(url, init);
    const file = join(folder, `${hash('sha256', url).slice(0, 32)}.json`);
    const kept = parseJsonAs(entrySchema, unlessMissing(() => readFileSync(file, 'utf8')) ?? '');
    const headers = new Headers(init.headers);
    if (kept) headers.set('if-none-match', kept.etag);
    const response = await next(url, { ...init, headers });
    if (kept && response.status === 304) {
      const link = kept.link === null ? undefined : { link: kept.link };
      const same = new Response(kept.body, { headers: { 'content-type': 'application/json', ...link } });
      // Paging reads the address off the reply.
      return Object.defineProperty(same, 'url', { value: url });
    }
    const etag = response.headers.get('etag');
    if (response.status !== 200 || !etag || !response.headers.get('content-type')?.includes('json'))
      return response;
    const body = await response.clone().text();
    if (!HOLDS_TOKEN.test(body))
      await writeAtomically(
        file,
        JSON.stringify({ version: 1, etag, link: response.headers.get('link'), body }),
      );
    return response;
  };
}

function removeOldEntries(folder: string): void {
  for (const file of listFolder(folder).map((name) => join(folder, name))) {
    const writtenAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - writtenAt > KEEP_MS) rmSync(file, { force: true });
  }
}
