import type { Readable } from 'node:stream';
import type { Screen } from './watch/screen.ts';

/** What a command may touch of the process that runs it. */
export interface Session {
  /** Where `-C` led. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdin: Readable;
  /** Writes a result, as one or more lines. */
  print: (text: string) => void;
  /** Writes progress, or a report about the result. */
  tell: (text: string) => void;
  /** Present where a live view can be drawn. `print` and `tell` write above it. */
  screen?: Screen;
  /** Only with `--events`: the open file. */
  eventsFile?: number;
  /** From this call on, Ctrl-C aborts the signal instead of ending the process. */
  interruption: () => AbortSignal;
  /** In place of `interruption`, for a service: the first Ctrl-C aborts `drain`, and a later one `signal`. */
  draining: () => { drain: AbortSignal; signal: AbortSignal };
  /** The words that start Tasuki on this project, for commands that the user can paste. */
  invocation: readonly string[];
  /** Only with `--background`: lets go of the terminal, and sends all further output to the run's log. */
  detach?: (runId: string) => void;
  /** Called when a command has taken the project's run lock, or begins to wait for it. */
  onRunLock?: () => void;
}

/** Gives the exit code. */
export type Action = (session: Session) => Promise<number>;

/** How a command hands its work to `main`, which is the one place that errors and exit codes go. */
export type Perform = (action: Action) => void;
