import { channel } from 'node:diagnostics_channel';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command, ProcessEnd } from '@tasuki/run-contracts';
import { isOutOfTime } from '../deadline.ts';

// A shutdown signals every process, in any order. A program that it reaches before its runner has not failed.

const STOP_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;
const WAIT_AFTER_SIGNAL_MS = 3_000;
/** A program may catch the signal, and exit as it does on any failure. */
const WAIT_AFTER_FAILURE_MS = 250;
/** The failure of these costs a repair, or blocks a task. */
const JUDGED: readonly (Command['purpose'] | undefined)[] = ['agent', 'check', 'setup', 'job'];

/** Tells the command line, which heeds a hang-up without a terminal only if its programs have had one too. */
const hangUps = channel('tasuki:program-hung-up');

/** The program's end, or `cancelled` if it has failed and the runner is then told to stop. */
export async function unlessShutDown(
  end: ProcessEnd,
  { purpose, signal }: Partial<Pick<Command, 'purpose' | 'signal'>>,
): Promise<ProcessEnd> {
  const stoppedBy = STOP_SIGNALS.find((name) => showsSignal(end, name));
  const hasFailed = end.kind === 'exited' && end.code !== 0 && JUDGED.includes(purpose);
  if (!signal || !(stoppedBy ?? hasFailed)) return end;
  if (stoppedBy === 'SIGHUP') hangUps.publish(undefined);
  await sleep(stoppedBy ? WAIT_AFTER_SIGNAL_MS : WAIT_AFTER_FAILURE_MS, undefined, { signal }).catch(
    () => {},
  );
  return signal.aborted && !isOutOfTime(signal) ? { kind: 'cancelled' } : end;
}

/** A shell passes its child's signal on as an exit code. */
function showsSignal(end: ProcessEnd, name: NodeJS.Signals): boolean {
  if (end.kind === 'signalled') return end.signal === name;
  return end.kind === 'exited' && end.code === 128 + constants.signals[name];
}
