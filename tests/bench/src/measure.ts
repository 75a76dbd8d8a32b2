import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export interface Cost {
  wallSeconds: number;
  /** User and system time of the program, its threads, and the children that it waited for. */
  cpuSeconds: number;
  /** Resident memory of the program itself. */
  peakMegabytes: number;
}

export interface Place {
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
}

/** Paths are relative to tests/bench/dist, where this runs. */
export const CLI: string = fromBundle('../../../apps/cli/bin/tasuki.js');

export function fromBundle(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** Runs a Node program from its start to its exit. Rejects if it fails. */
export async function measure(argv: string[], place: Place): Promise<Cost & { stdout: string }> {
  const program = [process.execPath, '--import', fromBundle('report-memory.js'), ...argv];
  const { stderr, ...measured } = await measureShell('"$@"', program, place);
  return { ...measured, peakMegabytes: Number(stderr.at(-1)) / 1024 };
}

/** The CPU is that of the programs which the script starts. Their memory is not measured. */
export async function measureShell(
  script: string,
  args: string[],
  place: Place,
): Promise<Cost & { stdout: string; stderr: string[] }> {
  const startedAt = performance.now();
  const command = ['-c', `${script} && times >&2`, 'sh', ...args];
  const { stdout, stderr } = await promisify(execFile)('/bin/sh', command, { ...place, maxBuffer: Infinity });
  const wallSeconds = (performance.now() - startedAt) / 1000;
  // The last line of `times` is for the shell's children: user time and system time, as 0m1.25s.
  const lines = stderr.trimEnd().split('\n');
  const cpuSeconds = [...(lines.at(-1) ?? '').matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds),
    0,
  );
  return { wallSeconds, cpuSeconds, peakMegabytes: NaN, stdout, stderr: lines.slice(0, -2) };
}
