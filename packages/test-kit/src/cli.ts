import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const cliPath: string = fileURLToPath(new URL('../../../apps/cli/bin/tasuki.js', import.meta.url));

export interface CliOptions {
  cwd: string;
  /** The whole environment: see `cleanEnvironment`. */
  env: Record<string, string>;
  input?: string;
  /** The `tasuki.js` of another build. */
  program?: string;
}

export interface CliResult {
  /** `null` when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface CliProcess {
  pid: number;
  /** The output so far. */
  output: Omit<CliResult, 'code'>;
  ended: Promise<CliResult>;
  /** Signals the whole process group, as a terminal does. */
  kill(signal: NodeJS.Signals): Promise<CliResult>;
}

/** Runs the built CLI to its end. */
export function runCli(args: string[], options: CliOptions): Promise<CliResult> {
  return startCli(args, options).ended;
}

/** Starts the built CLI in a process group of its own. It is stopped when the test ends. */
export function startCli(args: string[], { cwd, env, input, program = cliPath }: CliOptions): CliProcess {
  const child = spawn(process.execPath, [program, ...args], { cwd, env, detached: true });
  const { pid } = child;
  if (pid === undefined) throw new Error(`The CLI could not start in ${cwd}`);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => (output[stream] += text));
  }
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise<CliResult>((resolve) =>
    child.on('close', (code) => resolve({ code, ...output })),
  );
  const kill = (signal: NodeJS.Signals): Promise<CliResult> => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-pid, signal);
    return ended;
  };
  onTestFinished(async () => {
    await kill('SIGTERM');
  });
  return { pid, output, ended, kill };
}
