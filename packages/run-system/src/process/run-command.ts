import { finished } from 'node:stream/promises';
import type { Command, CommandRunner, ProcessEnd, RunningProcess } from '@tasuki/run-contracts';
import { refuseUnknownOptions, type KnownOptions } from '../known-options.ts';
import { startProcess } from './local-commands.ts';

export type OutputStream = 'stdout' | 'stderr';

export interface CommandRequest extends Command {
  input?: string;
  /** Must not throw. Nothing else keeps the output. */
  onOutput?: (text: string, stream: OutputStream) => void;
}

export type ProcessRequest = Omit<CommandRequest, 'purpose' | 'folders'>;

const PROCESS_KEYS: KnownOptions<ProcessRequest> = {
  argv: true,
  cwd: true,
  env: true,
  timeoutMs: true,
  timeLeftMs: true,
  graceMs: true,
  signal: true,
  recordDir: true,
  input: true,
  onOutput: true,
};
const COMMAND_KEYS: KnownOptions<CommandRequest> = { ...PROCESS_KEYS, purpose: true, folders: true };

/** Runs a command whose whole input is known at the start. When this settles, its whole tree has ended. */
export async function runCommand(commands: CommandRunner, request: CommandRequest): Promise<ProcessEnd> {
  refuseUnknownOptions('A command', request, COMMAND_KEYS);
  const { input, onOutput, ...command } = request;
  return follow(commands.start(command), input, onOutput);
}

/** As `runCommand`, for a program that your own code has chosen, and that no `CommandRunner` should see. */
export async function runProcess(request: ProcessRequest): Promise<ProcessEnd> {
  refuseUnknownOptions('runProcess', request, PROCESS_KEYS);
  const { input, onOutput, ...program } = request;
  return follow(startProcess(program), input, onOutput);
}

export function throughShell(command: string): [string, ...string[]] {
  return ['/bin/sh', '-c', command];
}

async function follow(
  running: RunningProcess,
  input: CommandRequest['input'],
  onOutput: CommandRequest['onOutput'],
): Promise<ProcessEnd> {
  const read = (['stdout', 'stderr'] as const).map((stream) => {
    running[stream].setEncoding('utf8').on('data', (text: string) => onOutput?.(text, stream));
    // An output is cut off if something outside the tree holds its pipe.
    return finished(running[stream]).catch(() => {});
  });
  running.stdin.end(input);
  const [end] = await Promise.all([running.ended, ...read]);
  return end;
}
