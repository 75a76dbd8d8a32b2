import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessEntry {
  pid: number;
  groupId: number;
  /** Opaque. It tells a process from a later one with the same id. */
  startedAt: string;
}

const hasProcFiles = process.platform === 'linux';

/** `undefined` for a process that has ended, a zombie included. */
export function findProcess(pid: number): ProcessEntry | undefined {
  return hasProcFiles ? readStat(pid) : askPs(['-p', String(pid)])[0];
}

export function listProcesses(except?: ReadonlySet<number>): ProcessEntry[] {
  if (!hasProcFiles) return askPs(['-A']);
  return [...processIds()].flatMap((pid) => (except?.has(pid) ? [] : (readStat(pid) ?? [])));
}

/** Far cheaper than `listProcesses`. Empty where the system has no such short cut. */
export function processIds(): Set<number> {
  return new Set(hasProcFiles ? readdirSync('/proc').map(Number).filter(Number.isInteger) : []);
}

/** Always false where the system does not show a process's environment. */
export function hasVariable(pid: number, name: string): boolean {
  return hasProcFiles && readProcFile(pid, 'environ').includes(`${name}=`);
}

function readStat(pid: number): ProcessEntry | undefined {
  const stat = readProcFile(pid, 'stat');
  // The fields follow the program's name, which may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, groupId, startedAt] = [fields[0], fields[2], fields[19]];
  if (startedAt === undefined || state === 'Z') return undefined;
  return { pid, groupId: Number(groupId), startedAt };
}

function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    // It has just ended, or it is another user's.
    return '';
  }
}

function askPs(selection: string[]): ProcessEntry[] {
  const { stdout } = spawnSync('ps', [...selection, '-o', 'pid=,pgid=,state=,lstart='], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' },
  });
  return stdout.split('\n').flatMap((line) => {
    const [pid, groupId, state, ...start] = line.trim().split(/\s+/);
    if (state === undefined || state.startsWith('Z')) return [];
    return { pid: Number(pid), groupId: Number(groupId), startedAt: start.join(' ') };
  });
}
