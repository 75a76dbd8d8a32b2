import type { Checkout } from './checkout.ts';
import { git, runGit, type GitSite } from './git.ts';
import { withEmptyIndex, withScratchIndex } from './scratch-index.ts';
import { stageAll } from './stage-all.ts';
import { ABSENT, changesBetween, treeWith, type FileChange } from './trees.ts';

export interface ChangeSummary {
  /** The files as they are now. */
  tree: string;
  /** `status` is git's short code: `??`, `M` or `D`. */
  files: { path: string; status: string }[];
  /** The output of `git diff --stat` for the first of them. */
  summary: string;
}

const MAX_COUNTED_FILES = 200;

/** A tree of the files as they are, untracked ones included. The index is left alone. */
export function snapshotFiles(checkout: Checkout): Promise<string> {
  return withScratchIndex(checkout, async (site) => {
    await stageAll({ ...checkout, ...site }, { skipsErrors: true });
    return git(site, ['write-tree']);
  });
}

/** The snapshot `start`, as it would be had all changes since the snapshot `since` come before it. */
export async function absorbChanges(checkout: Checkout, start: string, since: string): Promise<string> {
  return treeWith(checkout, start, await changesBetween(checkout, since, await snapshotFiles(checkout)));
}

/** No ref holds a snapshot, so `git gc` prunes one after a time. */
export async function hasSnapshot(checkout: Checkout, snapshot: string): Promise<boolean> {
  return (await runGit(checkout, ['cat-file', '-e', snapshot], { accept: [1] })).code === 0;
}

/** Those of the paths that are as they were in the snapshot. Writes no object. */
export async function listUndone(checkout: Checkout, snapshot: string, paths: string[]): Promise<string[]> {
  const listing = await withEmptyIndex(checkout, async (site) => {
    await git(site, ['-c', 'core.splitIndex=false', 'read-tree', snapshot]);
    return runGit(site, ['ls-files', '-z', '--modified', '--others', '--exclude-standard']);
  });
  const differing = new Set(listing.stdout.split('\0'));
  return paths.filter((path) => !differing.has(path));
}

/** How the files differ from a commit or a snapshot. */
export async function summarizeChanges(
  checkout: Checkout,
  from: string,
  counts: (change: FileChange) => boolean,
): Promise<ChangeSummary> {
  const tree = await snapshotFiles(checkout);
  const changes = (await changesBetween(checkout, from, tree)).filter(counts);
  const files = changes.map(({ path, before, after }) => ({
    path,
    status: before.mode === ABSENT ? '??' : after.mode === ABSENT ? 'D' : 'M',
  }));
  return { tree, files, summary: await statOf(checkout, [from, tree], files) };
}

/** `undefined` if the commit has no such file. */
export async function readFileAt(site: GitSite, commit: string, path: string): Promise<string | undefined> {
  const { code, stdout } = await runGit(site, ['cat-file', 'blob', `${commit}:${path}`], { accept: [128] });
  return code === 0 ? stdout : undefined;
}

/** Files named as `COMMIT:PATH`, with one git process. One that is missing, or is no file, gives `undefined`. */
export async function readFilesAt(site: GitSite, names: readonly string[]): Promise<(string | undefined)[]> {
  // Git reads a name to the end of its line. It would echo a missing one, so no name may hold a line break.
  const input = names.map((name) => `${name.replaceAll('\n', ' ')}\n`).join('');
  const { stdout } = await runGit(site, ['cat-file', '--batch'], { input, encoding: 'latin1' });
  let at = 0;
  return names.map(() => {
    const header = stdout.slice(at, stdout.indexOf('\n', at));
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(header) ?? [];
    const start = at + header.length + 1;
    at = size === undefined ? start : start + Number(size) + 1;
    return type === 'blob' ? Buffer.from(stdout.slice(start, at - 1), 'latin1').toString() : undefined;
  });
}

async function statOf(site: GitSite, trees: string[], files: readonly { path: string }[]): Promise<string> {
  if (files.length === 0) return '';
  const paths = files.slice(0, MAX_COUNTED_FILES).map(({ path }) => `:(literal)${path}`);
  return git(site, ['diff-tree', '-r', '--stat', ...trees, '--', ...paths]);
}
