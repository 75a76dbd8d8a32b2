import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { availableAgents, findOwnFile, runsDirOf } from '@tasuki/run-options';
import {
  findProjectRoots,
  hasErrorCode,
  refuseUnknownOptions,
  unwritable,
  type ProjectRoots,
} from '@tasuki/run-system';
import { findReader } from '../project/open-project.ts';
import { PLACE_KEYS, type Place } from '../project/options.ts';
import { EXAMPLE_TASK_ID, starterFiles } from './starter-files.ts';
import { findToolchains } from './toolchains.ts';

export interface InitReport {
  /** What was found, whether or not a config was written. */
  agents: string[];
  checks: string[];
  written: string[];
  /** Files that were there already. */
  kept: string[];
  /** The id of the example task, if it was written. */
  example?: string;
  /** The name of the tool whose project this is, if Tasuki opens it as it is and needs no files. */
  openedAs?: string;
}

/** Writes a config and an example task from what the project's files show. It overwrites nothing. */
export async function initProject(options: Place = {}): Promise<InitReport> {
  refuseUnknownOptions('initProject', options, PLACE_KEYS);
  const { cwd = process.cwd(), env = process.env } = options;
  // It refuses a folder that does not exist, in words that the user can act on.
  runsDirOf(cwd);
  const { openedAs } = await findReader(cwd);
  if (openedAs) return { agents: [], checks: [], written: [], kept: [], openedAs };

  const roots = findProjectRoots(cwd);
  const [agents, toolchains] = [availableAgents(env), findToolchains(roots.checkout)];
  const report: InitReport = { agents, checks: toolchains.map(({ test }) => test), written: [], kept: [] };
  for (const [name, text] of Object.entries(starterFiles(agents, toolchains))) {
    const path = placeOf(roots, name);
    const isNew = writeIfAbsent(path, text);
    report[isNew ? 'written' : 'kept'].push(path);
    if (isNew && name === 'tasks.yaml') report.example = EXAMPLE_TASK_ID;
  }
  return report;
}

/** A new file must not hide one that ends in `.yml`, or one in the main checkout. */
function placeOf(roots: ProjectRoots, name: string): string {
  return name.endsWith('.yaml')
    ? findOwnFile(roots, name.replace('.yaml', ''))
    : join(roots.checkout, '.tasuki', name);
}

function writeIfAbsent(path: string, text: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (cause) {
    throw unwritable(dirname(path), cause);
  }
  try {
    writeFileSync(path, text, { flag: 'wx' });
    return true;
  } catch (cause) {
    if (hasErrorCode(cause, 'EEXIST')) return false;
    throw unwritable(path, cause);
  }
}
