import { hash } from 'node:crypto';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { checkpointSchema, type Check, type CheckResult } from '@tasuki/run-contracts';
import {
  listFolder,
  readStored,
  unlessUnreadable,
  writeAtomically,
  type StoredFormat,
} from '@tasuki/run-system';
import * as z from 'zod';
import type { CommandSite } from './command-site.ts';
import type { CheckRun } from './run-checks.ts';

type Site = Pick<CommandSite['pipeline'], 'settings' | 'runsDir' | 'checkout'>;

const FORMAT: StoredFormat<{ checks: CheckResult[] }> = {
  name: 'record of passed checks',
  version: 1,
  schema: z.object({ version: z.literal(1), checks: checkpointSchema.shape.checks }),
  remedy: 'Delete it.',
};
const MOST_PASSES = 200;
/** By the pipeline's checkout: the keys of the passes that it has stored. */
const keysOfRuns = new WeakMap<object, Set<string>>();

/** Names all that decides a verdict besides the trees. */
export function commandsKeyOf({ settings }: Site, checks: readonly Check[]): string {
  const { folder, worktree, products = [] } = settings;
  const setUps = [worktree, ...products].map(({ setup }) => setup?.command);
  const commands = checks.map(({ id, command, repo }) => [id, command, repo]);
  return hash('sha256', JSON.stringify([commands, folder, worktree.copy, setUps]));
}

export function verdictKeyOf(site: Site, trees: string, checks: readonly Check[]): string {
  return hash('sha256', `${trees} ${commandsKeyOf(site, checks)}`);
}

/** What any task or base check of this clone has found. A record that cannot be read costs only a new run. */
export function findPass({ runsDir }: Site, key: string): CheckRun[] | undefined {
  const pass = unlessUnreadable(() => readStored(FORMAT, join(runsDir, 'passes', `${key}.json`)));
  return pass?.checks.map((result) => ({ result, output: '', durationMs: 0 }));
}

/** Only what this run has found. Since an earlier one, a server may have stopped or a copied file changed. */
export function findPassOfThisRun(site: Site, key: string): CheckRun[] | undefined {
  return keysOfRuns.get(site.checkout)?.has(key) ? findPass(site, key) : undefined;
}

/** A failure is never stored: its cause may be on the machine, and mended by the next run. It does end a pass. */
export async function rememberIfPassed(
  { runsDir, checkout }: Site,
  key: string,
  runs: CheckRun[],
): Promise<CheckRun[]> {
  const [folder, checks] = [join(runsDir, 'passes'), runs.map(({ result }) => result)];
  if (checks.some(({ passed }) => !passed)) {
    rmSync(join(folder, `${key}.json`), { force: true });
    return runs;
  }
  keysOfRuns.set(checkout, (keysOfRuns.get(checkout) ?? new Set<string>()).add(key));
  mkdirSync(folder, { recursive: true });
  await writeAtomically(join(folder, `${key}.json`), JSON.stringify({ version: FORMAT.version, checks }));
  const files = listFolder(folder).map((name) => join(folder, name));
  if (files.length > 2 * MOST_PASSES) {
    const ages = new Map(
      files.map((file) => [file, statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0]),
    );
    const newestFirst = [...ages].toSorted(([, a], [, b]) => b - a);
    for (const [file] of newestFirst.slice(MOST_PASSES)) rmSync(file, { force: true });
  }
  return runs;
}
