import { spawnSync } from 'node:child_process';
import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { unlessMissing } from '../files/error-code.ts';
import { makeIgnoredFolder } from '../files/files.ts';
import { findProjectRoots, gitDirOf } from '../files/project-root.ts';
import { followLinks } from '../files/real-path.ts';
import { unwritable } from '../files/storage-fault.ts';

export interface RunDataPlaces {
  main: string;
  /** `.tasuki/runs`. In a repository it is a link to `inGit`, and elsewhere the folder itself. */
  inCheckout: string;
  /** Where `git clean` cannot reach. Absent outside a repository. */
  inGit?: string;
}

const IN_CHECKOUT = '.tasuki/runs';

/** Where the run data of the project that holds `cwd` is now. Nothing is written. */
export function findRunsDir(cwd: string): string {
  const { inCheckout, inGit } = runDataPlaces(cwd);
  if (inGit === undefined) return inCheckout;
  if (existsSync(inGit)) return inGit;
  // Until `moveRunData` has had its turn, the data is where version 0.1.0 kept it.
  return existsSync(inCheckout) || !isWritable(dirname(inGit)) ? inCheckout : inGit;
}

export function runDataPlaces(cwd: string): RunDataPlaces {
  const { main } = findProjectRoots(cwd);
  const gitDir = gitDirOf(main);
  // As deep as `.tasuki/runs`, so that relative paths which lead out of a moved folder still hold.
  return { main, inCheckout: join(main, IN_CHECKOUT), inGit: gitDir && join(gitDir, 'tasuki-runs') };
}

/** Call it before a write to the run data. It also brings back the link in the checkout. */
export function makeRunsDir({ checkout, runsDir }: { checkout: string; runsDir: string }): void {
  const places = runDataPlaces(checkout);
  if (runsDir !== places.inGit) {
    makeIgnoredFolder(runsDir);
    return;
  }
  try {
    mkdirSync(runsDir, { recursive: true });
  } catch (cause) {
    throw unwritable(runsDir, cause);
  }
  try {
    link(places, runsDir);
  } catch {
    // The link is for people, so a checkout that takes none must not stop a run.
  }
}

function link({ main, inCheckout }: RunDataPlaces, runsDir: string): void {
  if (existsSync(inCheckout)) return;
  // `git stash pop` fails on a file that is there already, and itself brings the link back.
  if (git(main, 'cat-file', '-e', `refs/stash^3:${IN_CHECKOUT}`).status === 0) return;
  mkdirSync(dirname(inCheckout), { recursive: true });
  ignoreLink(main);
  if (unlessMissing(() => lstatSync(inCheckout))?.isSymbolicLink()) rmSync(inCheckout);
  symlinkSync(relative(followLinks(dirname(inCheckout)), runsDir), inCheckout);
}

/** Unlike a folder, a link cannot ignore itself. */
export function ignoreLink(main: string): void {
  const rule = `/${IN_CHECKOUT}`;
  const found = git(main, 'rev-parse', '--path-format=absolute', '--git-path', 'info/exclude');
  if (found.status !== 0) throw new Error('git cannot say where its ignore rules are');
  const exclude = found.stdout.trimEnd();
  if (!unlessMissing(() => readFileSync(exclude, 'utf8').split(/\r?\n/).includes(rule))) {
    mkdirSync(dirname(exclude), { recursive: true });
    appendFileSync(exclude, `\n# Tasuki's link to its run data\n${rule}\n`);
  }
  // A rule such as `!.tasuki/**` outranks that file, and only a nearer `.gitignore` outranks the rule.
  const nearer = join(main, dirname(IN_CHECKOUT), '.gitignore');
  if (!existsSync(nearer) && git(main, 'check-ignore', '--quiet', IN_CHECKOUT).status === 1)
    writeFileSync(nearer, '/runs\n/.gitignore\n');
}

function git(cwd: string, ...args: string[]): { status: number | null; stdout: string } {
  const env = { ...process.env, GIT_DIR: undefined, GIT_COMMON_DIR: undefined, GIT_WORK_TREE: undefined };
  return spawnSync('git', args, { cwd, env, encoding: 'utf8' });
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
