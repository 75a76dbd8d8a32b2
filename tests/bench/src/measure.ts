import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export interface Cost {
  wallSeconds: number;
  /** User and system time of the program, its threads, and the children that it waited for. */
  cpuSeconds: number;
  /** Resident memory of the largest of those processes. */
  peakMegabytes: number;
}

export interface Place {
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
}

export type Measured = Cost & { stdout: string };

const GNU_TIME = '/usr/bin/time';

export const CLI: string = fromBundle('../../../apps/cli/bin/tasuki.js');

/** Paths are relative to tests/bench/dist, where this runs. */
export function fromBundle(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** Runs Node with these arguments. */
export function measure(argv: string[], place: Place): Promise<Measured> {
  return measureProgram([process.execPath, ...argv], place);
}

export function measureShell(script: string, args: string[], place: Place): Promise<Measured> {
  return measureProgram(['/bin/sh', '-c', script, 'sh', ...args], place);
}

/** Runs a program from its start to its exit, with an empty stdin. Rejects if it fails. */
export async function measureProgram(argv: string[], place: Place): Promise<Measured> {
  const startedAt = performance.now();
  const running = promisify(execFile)(GNU_TIME, ['--format=\n%U %S %M', ...argv], {
    ...place,
    maxBuffer: Infinity,
  });
  running.child.stdin?.end();
  const { stdout, stderr } = await running;
  const wallSeconds = (performance.now() - startedAt) / 1000;
  const report = stderr.trimEnd().split('\n').at(-1) ?? '';
  const [user = NaN, system = NaN, kilobytes = NaN] = report.split(' ').map(Number);
  return { wallSeconds, cpuSeconds: user + system, peakMegabytes: kilobytes / 1024, stdout };
}
