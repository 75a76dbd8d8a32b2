import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readFilesAt } from '@tasuki/repo-integration';
import { blockIf, type Gate, type GateContext, type RepositoryProgress } from '@tasuki/run-contracts';
import { repositoriesOf } from '@tasuki/run-state-machine';
import { PROJECT, qualified } from '../../workspaces/names.ts';
import { findWeakenings } from './find-weakenings.ts';

const MOST_NAMED = 20;
const LARGEST_FILE = 2 ** 20;

/** Checks say little about work that has changed them, so such work waits for a person. */
export const guardGate: Gate = {
  id: 'guard',
  readOnly: true,
  // Only an executor's committed work can be held. A branch that a person lands has no evidence.
  applies: ({ settings, checkpoint }) =>
    settings.guard !== 'off' &&
    checkpoint().workspace.kind === 'worktrees' &&
    checkpoint().evidence !== undefined,
  async judge(_change, context) {
    const found: string[] = [];
    for (const repository of repositoriesOf(context.checkpoint()))
      found.push(...(await weakeningsIn(repository, context)));
    const more = found.length > MOST_NAMED ? [`and ${found.length - MOST_NAMED} more files`] : [];
    const reason = `the work ${[...found.slice(0, MOST_NAMED), ...more].join(';\n')}`;
    return blockIf(found.length > 0 ? { cause: 'guard', asks: 'approval', reason } : undefined);
  },
};

async function weakeningsIn(
  { name, worktree, base, accepted = base, work, merge }: RepositoryProgress,
  { task, settings, checkout, env }: GateContext,
): Promise<string[]> {
  if (!work || merge.status === 'merged') return [];
  const source = settings.products?.find((product) => product.name === name)?.path ?? checkout;
  const found = await findWeakenings({
    paths: work.files,
    commands: settings.checks.filter(({ repo = PROJECT }) => repo === name).map(({ command }) => command),
    folder: (name === PROJECT && settings.folder) || '.',
    peek: (path) => textOf(join(worktree, path)),
    peekBefore: (path) => textOf(join(source, path)),
    read: async (paths) => {
      const names = paths.flatMap((path) => [`${accepted}:${path}`, `${work.commit}:${path}`]);
      const texts = await readFilesAt({ cwd: worktree, env: env() }, names);
      return paths.map((path, n) => ({ path, before: texts[2 * n], after: texts[2 * n + 1] }));
    },
  });
  // A folder or a glob only says where the work may be. To name a file is to expect a change to it.
  const named = new Set(task.paths?.map((path) => posix.normalize(path)));
  return found
    .filter(({ path }) => !named.has(qualified(name, path)))
    .map(({ path, what }) => `${what} in ${qualified(name, path)}`);
}

/** A command's words may be no path at all, so any fault means that there is no such file. */
function textOf(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= LARGEST_FILE ? readFileSync(file, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}
