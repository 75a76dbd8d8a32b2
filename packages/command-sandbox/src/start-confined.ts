import { randomBytes } from 'node:crypto';
import { PassThrough } from 'node:stream';
import {
  messageOf,
  type Command,
  type CommandRunner,
  type Problem,
  type ProcessEnd,
  type RunningProcess,
  type SandboxLimits,
} from '@tasuki/run-contracts';
import { describeRefusals, settingsThatAllow, shellWord } from '@tasuki/run-system';
import { findRefusals } from './find-refusals.ts';
import type { Helper } from './helper-client.ts';
import { COMMAND_VARIABLE } from './protocol.ts';
import { Symptoms } from './symptoms.ts';

export interface Confinement {
  commands: CommandRunner;
  open: () => Promise<Helper | Problem>;
  tell: (message: string) => void;
  limits: () => SandboxLimits;
  startScript: () => string;
  /** The user's variables that the command does not get. */
  withheld: readonly string[];
}

type Streams = Record<'stdin' | 'stdout' | 'stderr', PassThrough>;

/** The streams are there at once, and are joined to the program when its sandbox is ready. */
export function startConfined(command: Command, confinement: Confinement): RunningProcess {
  const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
  const ended = run(command, confinement, streams).finally(() => {
    streams.stdin.unpipe().resume();
    streams.stdout.end();
    streams.stderr.end();
  });
  return { ...streams, ended };
}

async function run(command: Command, confinement: Confinement, streams: Streams): Promise<ProcessEnd> {
  const { commands, withheld } = confinement;
  // The id goes into the proxy's login in base64, which at this length needs no escaping.
  const [id, symptoms] = [randomBytes(12).toString('hex'), new Symptoms()];
  let helper, limits, script;
  try {
    helper = await confinement.open();
    if ('message' in helper) return runUnconfined(command, helper, commands, streams);
    limits = confinement.limits();
    script = await helper.wrap(id, limits, confinement.startScript());
  } catch (error) {
    return { kind: 'not_started', bySandbox: true, message: `the sandbox failed: ${messageOf(error)}` };
  }
  const running = commands.start({
    ...command,
    // The script ignores its arguments. They show `ps`, and a runner that logs, what is inside.
    argv: ['/bin/sh', '-c', script, 'sandbox', ...command.argv],
    // The library quotes its command three times over, which would blow up one that is full of quotes.
    env: { ...command.env, [COMMAND_VARIABLE]: command.argv.map(shellWord).join(' ') },
  });
  for (const output of [running.stdout, running.stderr]) output.on('data', symptoms.reader());
  const end = await join(running, streams);
  const hosts = await helper.finish(id);
  if (end.kind !== 'exited') return end;
  if (end.code === 1 && /^bwrap: [^\n]*\n$/.test(symptoms.tail))
    return { kind: 'not_started', bySandbox: true, message: `the sandbox failed: ${symptoms.tail.trim()}` };

  const { refused, unrelated } = findRefusals(symptoms, { command, limits, withheld, hosts });
  if (end.code !== 0 && unrelated.length > 0)
    streams.stderr.write(
      `\n[The sandbox also refused ${describeRefusals(unrelated)}: see sandbox.network.]\n`,
    );
  // Any other command's refusal becomes the reason why its task is blocked.
  if (command.purpose === 'shell' && refused.length > 0)
    confinement.tell(
      `the sandbox refused an agent ${describeRefusals(refused)}. To allow that, add ${settingsThatAllow(refused)} to the config.`,
    );
  return refused.length > 0 ? { ...end, refused } : end;
}

async function runUnconfined(
  command: Command,
  why: Problem,
  commands: CommandRunner,
  streams: Streams,
): Promise<ProcessEnd> {
  // The user has asked for this agent's sandbox by name.
  if (command.purpose === 'agent')
    return { kind: 'not_started', bySandbox: true, message: `it has "sandbox: true", and ${why.message}` };
  return join(commands.start(command), streams);
}

async function join(running: RunningProcess, { stdin, stdout, stderr }: Streams): Promise<ProcessEnd> {
  stdin.pipe(running.stdin);
  const passed = [pass(running.stdout, stdout), pass(running.stderr, stderr)];
  const [end] = await Promise.all([running.ended, ...passed]);
  return end;
}

/** An output may be cut off and never end, and the note of a refusal may still follow it. */
function pass(from: RunningProcess['stdout'], to: PassThrough): Promise<unknown> {
  from.pipe(to, { end: false });
  return new Promise((resolve) => from.once('end', resolve).once('close', resolve));
}
