import type { Readable, Writable } from 'node:stream';
import type { Refusal, Sandbox } from '../sandbox.ts';

/** Starts every command that a user or an agent has chosen. To confine or watch them, wrap `localCommands`. */
export interface CommandRunner {
  /** Throws only if `recordDir` cannot be written. A program that cannot start ends as `not_started`. */
  start(command: Command): RunningProcess;
  /** Present if this runner confines the commands that have `folders`. */
  readonly sandbox?: Sandbox;
}

export type CommandPurpose =
  /** An agent's own program. */
  | 'agent'
  /** A command of an agent's shell tool. */
  | 'shell'
  | 'setup'
  /** A git command that runs the repository's hooks on a task's work. */
  | 'hook'
  | 'check'
  /** A job's command or precondition. */
  | 'job'
  /** A workflow's `sh()`, or another script of the project. */
  | 'script'
  | 'notify';

export interface Command {
  purpose: CommandPurpose;
  /** The program and its arguments. `throughShell` makes these from a command line. */
  argv: readonly [string, ...string[]];
  cwd: string;
  /**
   * Says that it may run what an agent wrote, and that these folders are its own to write in. Such a command runs in
   * the sandbox. Default: `cwd` for an agent's shell, set-up, a fix and a check, and otherwise no sandbox.
   */
  folders?: readonly string[];
  /** The whole environment. Default: this process's. */
  env?: NodeJS.ProcessEnv;
  /** Time for which the runner is stopped or asleep does not count. */
  timeoutMs?: number;
  /** For a caller that keeps a deadline of its own. Should the runner be killed, a recorded program is ended by then. */
  timeLeftMs?: () => number;
  /** The time between SIGTERM and SIGKILL. */
  graceMs?: number;
  signal?: AbortSignal;
  /** Where to note the program while it runs, for `endRecordedProcesses`. */
  recordDir?: string;
}

/** Read both outputs from the start: a program stalls on a full pipe, and they close soon after it ends. */
export interface RunningProcess {
  /** Stays open until you end it. What is written after the program has gone is dropped. */
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles once the program and all that it started have ended. */
  ended: Promise<ProcessEnd>;
}

export type ProcessEnd =
  /** `refused` is what a sandbox kept from it. Only `code` says whether it passed. */
  | { kind: 'exited'; code: number; refused?: readonly Refusal[] }
  | { kind: 'signalled'; signal: string }
  | { kind: 'timed_out' }
  | { kind: 'cancelled' }
  | { kind: 'not_started'; message: string; bySandbox?: true };
