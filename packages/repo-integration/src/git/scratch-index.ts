import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unlessMissing } from '@tasuki/run-system';
import type { Checkout } from './checkout.ts';
import type { GitSite } from './git.ts';

/** Runs git on a copy of the checkout's index, so that the real one is neither changed nor locked. */
export function withScratchIndex<T>(checkout: Checkout, use: (site: GitSite) => Promise<T>): Promise<T> {
  return withEmptyIndex(checkout, (site, index) => {
    // The index's own time tells git which files changed too soon after it to show in theirs.
    unlessMissing(() => cpSync(join(checkout.gitDir, 'index'), index, { preserveTimestamps: true }));
    return use(site);
  });
}

export async function withEmptyIndex<T>(
  checkout: Checkout,
  use: (site: GitSite, index: string) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'tasuki-index-'));
  const index = join(folder, 'index');
  try {
    return await use({ cwd: checkout.cwd, env: { ...checkout.env, GIT_INDEX_FILE: index } }, index);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
