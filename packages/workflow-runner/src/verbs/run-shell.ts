import { constants } from 'node:os';
import {
  describeEnd,
  OutputLog,
  OutputTail,
  runProcess,
  secretMask,
  throughShell,
  type ProcessEnd,
} from '@tasuki/run-system';
import type { CallContext } from '../attempt/run-context.ts';
import type { Stop } from '../attempt/stops.ts';
import type { LiveCall, Settlement } from '../replay/deliveries.ts';
import type { ShellWork } from './work.ts';

/** Of each stream, in characters. It is kept in the journal and handed to the script. */
const LONGEST_OUTPUT = 1024 * 1024;

/** Makes one live `sh()` call. Any exit code is a result: only a command without one has failed. */
export async function runShell(
  { issued: { id: callId, label, phase } }: LiveCall,
  { command, variables, shown, input, timeoutMs }: ShellWork,
  { project, folder, emit, signal }: CallContext,
): Promise<Settlement | Stop> {
  const mask = secretMask(project.env);
  const log = new OutputLog(folder.logOf(callId), mask);
  const tails = { stdout: new OutputTail(LONGEST_OUTPUT), stderr: new OutputTail(LONGEST_OUTPUT) };
  log.write(`$ ${shown}\n`);
  emit({ type: 'call_started', callId, label, phase });
  const startedAt = performance.now();
  const end = await runProcess({
    argv: throughShell(command),
    cwd: project.cwd,
    env: { ...project.env, ...variables },
    recordDir: folder.processes,
    input,
    timeoutMs,
    signal,
    onOutput: (text, stream) => {
      tails[stream].write(text);
      log.write(text);
    },
  }).finally(() => log.close());

  if (end.kind === 'cancelled') return { status: 'cancelled' };
  const durationMs = Math.round(performance.now() - startedAt);
  const code = exitCodeOf(end);
  if (code === undefined) {
    const kind = end.kind === 'timed_out' ? 'timeout' : 'crashed';
    return { durationMs, failure: { kind, message: `the command ${describeEnd(end)}` } };
  }
  const { stdout, stderr } = tails;
  const cut = (stdout.truncated || stderr.truncated) && { truncated: true };
  return { durationMs, value: { code, stdout: mask(stdout.text), stderr: mask(stderr.text), ...cut } };
}

/** As a shell reports it. */
function exitCodeOf(end: ProcessEnd): number | undefined {
  if (end.kind === 'signalled') return 128 + constants.signals[end.signal as NodeJS.Signals];
  return end.kind === 'exited' ? end.code : undefined;
}
