import { constants } from 'node:os';
import type { ProcessEnd } from '@tasuki/run-contracts';
import { captureCommand, describeEnd, secretMask, throughShell } from '@tasuki/run-system';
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
  { project, folder, supervisor, emit, signal }: CallContext,
): Promise<Settlement | Stop> {
  emit({ type: 'call_started', callId, label, phase });
  const startedAt = performance.now();
  const { end, stdout, stderr, truncated } = await captureCommand(
    supervisor.commands,
    {
      purpose: 'script',
      argv: throughShell(command),
      cwd: project.cwd,
      env: { ...project.env, ...variables },
      recordDir: folder.processes,
      input,
      timeoutMs,
      signal,
    },
    {
      keep: LONGEST_OUTPUT,
      logPath: folder.logOf(callId),
      heading: `$ ${shown}\n`,
      mask: secretMask(project.env),
    },
  );

  if (end.kind === 'cancelled') return { status: 'cancelled' };
  const durationMs = Math.round(performance.now() - startedAt);
  const code = exitCodeOf(end);
  if (code === undefined) {
    const kind = end.kind === 'timed_out' ? 'timeout' : 'crashed';
    return { durationMs, failure: { kind, message: `the command ${describeEnd(end)}` } };
  }
  return { durationMs, value: { code, stdout, stderr, ...(truncated && { truncated }) } };
}

/** As a shell reports it. */
function exitCodeOf(end: ProcessEnd): number | undefined {
  if (end.kind === 'signalled') return 128 + constants.signals[end.signal as NodeJS.Signals];
  return end.kind === 'exited' ? end.code : undefined;
}
