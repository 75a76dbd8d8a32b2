import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { Handler } from 'hono';
import { getMimeType } from 'hono/utils/mime';

/** Serves the page from memory, so that no request ever names a path on disk. */
export function pageFiles(pageDir: string): Handler {
  if (!existsSync(join(pageDir, 'index.html'))) {
    throw new TasukiError('not_found', `the page is missing from ${pageDir}`, {
      hint: 'Install Tasuki again, or in its sources run "npm run setup".',
    });
  }
  const files = new Map(
    readdirSync(pageDir, { recursive: true, encoding: 'utf8' }).flatMap((name) => {
      const type = getMimeType(name);
      const path = name === 'index.html' ? '/' : `/${name.replaceAll(sep, '/')}`;
      return type ? [[path, { type, body: readFileSync(join(pageDir, name)) }] as const] : [];
    }),
  );
  return (c) => {
    const file = files.get(c.req.path);
    return file
      ? c.body(file.body, 200, { 'Content-Type': file.type, 'Cache-Control': 'no-cache' })
      : c.notFound();
  };
}
