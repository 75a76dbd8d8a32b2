import type { SandboxLimits } from '@tasuki/run-contracts';

/** Holds the command, as words of a shell, while the script that the helper made runs. */
export const COMMAND_VARIABLE = 'TASUKI_SANDBOXED';
/** Starts the name of a helper's folder. The sockets in it lead to a proxy that wants a password. */
export const HELPER_FOLDER = 'tasuki-sandbox-';

/** The same for all the commands of one helper. */
export interface HelperSetup {
  hosts: readonly string[];
  temp: string;
  /** Where macOS lets commands use Unix sockets. */
  socketPaths: readonly string[];
  bwrapPath?: string;
  socatPath?: string;
}

/** Each is a message to the helper, which answers with the result or an error. */
export interface HelperCalls {
  /** Fails unless a command really runs in a sandbox. */
  start(setup: HelperSetup): Promise<void>;
  /** A shell script that runs `startScript` and then the command, within these limits. */
  wrap(id: string, limits: SandboxLimits, startScript: string): Promise<string>;
  /** The hosts that the proxy refused to that command. */
  finish(id: string): Promise<string[]>;
}

export interface HelperRequest {
  turn: number;
  name: keyof HelperCalls;
  args: unknown[];
}

export interface HelperReply {
  turn: number;
  result?: unknown;
  error?: string;
}
