import type { CommandRunner, ProcessEnd } from '@tasuki/run-contracts';
import { secretMask, type SecretMask } from '../text/secrets.ts';
import { OutputLog } from './output-log.ts';
import { OutputTail } from './output-tail.ts';
import { runCommand, type CommandRequest } from './run-command.ts';

export interface Capture {
  /** How many characters to keep from the end of each output. */
  keep: number;
  /** Gets `heading`, and then both outputs as they arrive. */
  logPath?: string;
  heading?: string;
  /** Default: hides the secrets in the command's environment. */
  mask?: SecretMask;
}

export interface CapturedOutput {
  end: ProcessEnd;
  stdout: string;
  stderr: string;
  /** Both outputs in the order of arrival, trimmed, to quote in a message. */
  output: string;
  /** Whether `stdout` or `stderr` has lost its beginning. */
  truncated: boolean;
}

/** Runs a command, logs its output and gives the end of it, all with secrets masked. */
export async function captureCommand(
  commands: CommandRunner,
  request: CommandRequest,
  { keep, logPath, heading = '', mask = secretMask(request.env ?? process.env) }: Capture,
): Promise<CapturedOutput> {
  const [stdout, stderr, both] = [new OutputTail(keep), new OutputTail(keep), new OutputTail(keep)];
  const log = logPath === undefined ? undefined : new OutputLog(logPath, mask);
  log?.write(heading);
  const end = await runCommand(commands, {
    ...request,
    onOutput: (text, stream) => {
      for (const sink of [stream === 'stdout' ? stdout : stderr, both, log]) sink?.write(text);
      request.onOutput?.(text, stream);
    },
  }).finally(() => log?.close());
  return {
    end,
    stdout: mask(stdout.text),
    stderr: mask(stderr.text),
    output: mask(both.text.trim()),
    truncated: stdout.truncated || stderr.truncated,
  };
}
