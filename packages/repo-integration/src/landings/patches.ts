import { git, type GitSite } from '../git/git.ts';
import { parseChanges, pathsOf, RAW_DIFF } from '../git/trees.ts';

/** The way from one commit to another. */
export interface Step {
  from: string;
  to: string;
}

/** By file, the lines that a step changes. What has no lines, such as a binary file or a mode, stands as one. */
export type Patch = Map<string, Record<'removed' | 'added', string[]>>;

/** A reviewer may mend some of the work as they squash it. Much less than this is somebody else's work. */
const MOST = 0.75;
const NO_LINES = { removed: [], added: [] };

/** The files that each step changes. No file's content is read. */
export async function readPaths(site: GitSite, steps: readonly Step[]): Promise<Map<Step, string[]>> {
  const diffs = await readDiffs(site, steps, RAW_DIFF);
  return new Map(steps.map((step, index) => [step, pathsOf(parseChanges(diffs[index] ?? ''))]));
}

export async function readPatches(
  site: GitSite,
  steps: readonly Step[],
  paths: readonly string[] = [],
): Promise<Map<Step, Patch>> {
  const format = ['--patch', '--unified=0', '--full-index', '--no-renames', '--ignore-submodules=none'];
  const diffs = await readDiffs(site, steps, [...format, '--', ...paths.map((path) => `:(literal)${path}`)]);
  return new Map(steps.map((step, index) => [step, parsePatch(diffs[index] ?? '')]));
}

/** Whether `change` makes most of the changes of `work`, whatever else it does. */
export function brings(change: Patch, work: Patch): boolean {
  return (['added', 'removed'] as const).every((side) => {
    const lines = [...work].flatMap(([file, own]) => {
      const theirs = new Set(change.get(file)?.[side]);
      return own[side].map((line) => ({ size: sizeOf(line), isThere: theirs.has(line) }));
    });
    const total = (some: typeof lines): number => some.reduce((sum, { size }) => sum + size, 0);
    return total(lines.filter(({ isThere }) => isThere)) >= MOST * total(lines);
  });
}

/**
 * The same for `difference`, the way from the work's base to some tree. Each file must differ, and the work must add
 * lines: a tree may lack the lines that it removes because it never had them.
 */
export function holds(difference: Patch, work: Patch): boolean {
  return (
    [...work.keys()].every((file) => difference.has(file)) &&
    [...work.values()].some(({ added }) => added.some(hasWords)) &&
    brings(difference, work)
  );
}

/** Whether `change` takes out all that `work` put in, and puts back what was there before. */
export function undoes(change: Patch, work: Patch): boolean {
  return [...work].every(([file, own]) => {
    const { removed, added } = change.get(file) ?? NO_LINES;
    const others = new Set(added);
    for (const line of own.removed) others.delete(line);
    // Where no words come back, only the lack of new lines tells a revert from a rewrite.
    const mayAddMore =
      own.removed.some(hasWords) && !own.added.some((line) => hasWords(line) && others.has(line));
    return includes(removed, own.added) && includes(added, own.removed) && (others.size === 0 || mayAddMore);
  });
}

/** Whether `change` adds the lines of `work` to other files. Work that has only moved is still there. */
export function moves(change: Patch, work: Patch): boolean {
  const together = (patch: Patch, isWanted: (file: string) => boolean): Patch =>
    new Map([
      ['', { removed: [], added: [...patch].flatMap(([file, { added }]) => (isWanted(file) ? added : [])) }],
    ]);
  const own = together(work, () => true);
  return (
    own.get('')?.added.length !== 0 &&
    brings(
      together(change, (file) => !work.has(file)),
      own,
    )
  );
}

/** With one process for all of them. */
async function readDiffs(
  site: GitSite,
  steps: readonly Step[],
  format: readonly string[],
): Promise<string[]> {
  if (steps.length === 0) return [];
  const input = steps.map(({ from, to }) => `${to} ${from}\n`).join('');
  const output = await git(site, ['diff-tree', '--stdin', '-r', '--always', '--format=%x01%H', ...format], {
    input,
  });
  // oxlint-disable-next-line no-control-regex -- it marks where git starts each step
  return output.split(/(?<=^|[\n\0])\x01[0-9a-f]{40,}[\n\0]/).slice(1);
}

function parsePatch(text: string): Patch {
  const files = text.split(/^diff --git /m).slice(1);
  const patch: Patch = new Map();
  for (const file of files) {
    const [head = '', ...hunks] = file.split(/^@@ .*$/m);
    const lines = hunks.join('').split('\n');
    const linesOf = (sign: string, age: string, side: 1 | 2): string[] => {
      const blob = hunks.length === 0 ? /^index (\w+)\.\.(\w+)/m.exec(head)?.[side] : undefined;
      const mode = new RegExp(`^${age} (mode \\d+)`, 'm').exec(head)?.[1];
      const own = lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
      return [...own, blob, mode]
        .filter((line) => line !== undefined)
        .filter((line) => !/^0{40,}$/.test(line));
    };
    // A change of a file's kind comes as two parts.
    const name = head.slice(0, head.indexOf('\n'));
    const { removed, added } = patch.get(name) ?? NO_LINES;
    patch.set(name, {
      removed: [...removed, ...linesOf('-', 'old', 1)],
      added: [...added, ...linesOf('+', 'new', 2)],
    });
  }
  return patch;
}

/** Blank lines and lone brackets are in everyone's work. */
function sizeOf(line: string): number {
  return line.trim().length + 1;
}

function hasWords(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line);
}

function includes(all: readonly string[], some: readonly string[]): boolean {
  const lines = new Set(all);
  return some.every((line) => lines.has(line));
}
