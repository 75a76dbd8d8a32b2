import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { cliPath, tempFolder, type CliResult } from '@tasuki/test-kit';
import { onTestFinished, type TestContext } from 'vitest';

const UNSHARE = ['--map-root-user', '--mount', 'sh', '-c'];
const MOUNT = 'mount -t tmpfs -o size=16m tasuki-test "$0"';
const PAGE = 4096;

export type Disk = Awaited<ReturnType<typeof copyToOwnDisk>>;

/** Shell code that harms a disk, and code that mends it. Both run in the project's folder. */
export interface Fault {
  strike: string;
  mend: string;
}

/** Fills the disk, but for a few pages. Those decide how far the next write gets. */
export function fullDisk(pagesLeft = 0): Fault {
  return {
    strike: `head -c ${pagesLeft * PAGE} /dev/zero >../spare; cat /dev/zero >../filler 2>/dev/null; rm ../spare`,
    mend: 'rm -f ../filler',
  };
}

/** A mount, since permissions do not bind root. */
export const readOnlyRuns: Fault = {
  strike: 'mkdir -p .tasuki/runs && mount --bind -o ro .tasuki/runs .tasuki/runs',
  mend: 'umount .tasuki/runs',
};

export function skipWithoutNamespace({ skip }: TestContext): void {
  const { status } = spawnSync('unshare', [...UNSHARE, MOUNT, tempFolder()]);
  if (status !== 0) skip('this system gives no mount namespace in which to make a small disk');
}

/** Copies a project to a small disk, in a mount namespace that only the programs started here are in. */
export async function copyToOwnDisk(project: string, env: Record<string, string>) {
  const mountPoint = tempFolder();
  const cwd = join(mountPoint, 'project');
  // The namespace lasts as long as this process, which ends with its stdin.
  const script = `${MOUNT} && cp -a "$1" "$0/project" && cd "$0/project" && echo && exec cat`;
  const keeper = spawn('unshare', [...UNSHARE, script, mountPoint, project]);
  const ended = once(keeper, 'close');
  const remove = async () => {
    keeper.stdin.end();
    await ended;
  };
  onTestFinished(remove);
  await Promise.race([once(keeper.stdout, 'data'), ended]);

  const enter = ['--target', String(keeper.pid), '--user', '--mount', '--preserve-credentials', '--wd'];
  const sh = (code: string) =>
    execFileSync('nsenter', [...enter, 'sh', '-c', code], {
      encoding: 'utf8',
      env: { ...env, ...TOOLS },
    }).trimEnd();
  const tasuki = (args: string[], more: Record<string, string> = {}) => {
    const variables = Object.entries({ ...env, ...more }).map(([name, value]) => `${name}=${value}`);
    const argv = [...enter, 'env', '-i', ...variables, process.execPath, cliPath, ...args];
    return new Promise<CliResult>((resolve) => {
      const child = execFile(
        'nsenter',
        argv,
        { timeout: 100_000, killSignal: 'SIGKILL' },
        (_, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
      );
    });
  };
  return { cwd, sh, tasuki, remove };
}

/** For `mount`, which a clean environment lacks. */
export const TOOLS = { PATH: process.env.PATH ?? '' };
