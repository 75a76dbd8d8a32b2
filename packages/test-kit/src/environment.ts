import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { tempFolder } from './folders.ts';

const TOOLS =
  'git sh bash env cat cp mv rm ls mkdir touch chmod ln sed awk grep head tail tr wc sort cut sleep yes true false test setsid dirname basename uname npm npx';

/**
 * An environment with a new home, no keys, and a PATH of plain tools alone, so that no test can
 * find an agent program or a login of the machine that it runs on.
 */
export function cleanEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const bin = tempFolder();
  symlinkSync(process.execPath, join(bin, 'node'));
  const folders = (process.env.PATH ?? '').split(delimiter);
  for (const tool of TOOLS.split(' ')) {
    const path = folders.map((folder) => join(folder, tool)).find((candidate) => existsSync(candidate));
    if (path) symlinkSync(path, join(bin, tool));
  }
  return { PATH: bin, HOME: tempFolder(), GIT_CONFIG_NOSYSTEM: '1', ...extra };
}

/** A zombie counts as ended: in a container, nothing may reap it. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}
