import type { ProjectChoice } from '@tasuki/run-options';

export interface Place {
  /** Any folder of the project. Default: the current one. */
  cwd?: string;
  /** For git, and for the agents and checks that are started. Default: this process's. */
  env?: NodeJS.ProcessEnv;
}

export interface ProjectOptions
  extends Place, Pick<ProjectChoice, 'project' | 'execDefaults' | 'worktreeBase'> {}

export interface DryRunOption {
  /** Refuses what the operation would refuse, and writes nothing. */
  dryRun?: boolean;
}

/** How a report's sentences name a file or a command, for a host whose user sits somewhere else. */
export interface WordingOptions {
  /** Default: the whole path. */
  showPath?: (path: string) => string;
  /** The words that start Tasuki on this project. Default: `tasuki`. */
  invocation?: readonly string[];
}

export const PLACE_KEYS = { cwd: true, env: true } as const;
export const PROJECT_KEYS = { ...PLACE_KEYS, project: true, execDefaults: true, worktreeBase: true } as const;
export const WORDING_KEYS = { showPath: true, invocation: true } as const;
