import type { Checkpoint } from '../checkpoint.ts';
import type { TaskSettings, Task } from '../tasks.ts';
import type { CommandRunner } from './command-runner.ts';
import type { RunAgent } from './run-agent.ts';

/** What a gate, a lander or a record keeper may see and use during one attempt at a task. */
export interface StepContext {
  readonly task: Task;
  readonly settings: TaskSettings;
  readonly wording: Wording;
  /** As it stands now. */
  readonly checkpoint: () => Readonly<Checkpoint>;
  /** The top of the user's checkout. */
  readonly checkout: string;
  /** The top of the project's working tree: the task's worktree, or in place the user's checkout. */
  readonly top: () => string;
  readonly folders: () => TaskFolders;
  /** The whole environment for the task's commands. */
  readonly env: () => NodeJS.ProcessEnv;
  /** When it aborts, throw its reason. */
  readonly signal: AbortSignal | undefined;
  /** Its commands are ended when `signal` aborts, or by the next runner after a kill. */
  readonly commands: CommandRunner;
  /** Its calls count towards the task's cost and the run's limits. */
  readonly runAgent: RunAgent;
  /** Hides the secrets of the environment. */
  readonly mask: (text: string) => string;
  /** A path in this run's folder of logs. */
  readonly fileOf: (name: string) => string;
  readonly notify: (message: string) => void;
}

/** The folders that a task's agents and commands work in. */
export interface TaskFolders {
  project: string;
  extras: readonly { name: string; path: string }[];
}

/** A task's work as it stands. A file in an extra repository is named `NAME:PATH`. */
export interface Change {
  files: readonly string[];
  /** Changed outside the task's paths. They do not land. */
  leftOut: readonly string[];
  /** The commit of the project that the work sits on. Absent in place. */
  base?: string;
  /** The project's work commit. Absent in place, and before the commit. */
  commit?: string;
  /** Names the content of all repositories together. Absent while the files can still change. */
  trees?: string;
}

/** A project's words, where it has its own. */
export interface Wording {
  /** Starts the names of the tags in prompts, as in `<tasuki_executor_evidence>`. */
  tagPrefix: string;
  protectedFiles(paths: readonly string[]): string;
  movedHead(repository: string | undefined): string;
  changedSettings(names: readonly string[]): string;
  failedChecks(checks: readonly { id: string; summary: string }[]): string;
  failedValidations(commands: readonly string[]): string;
  /** `lastWords` is set if the agent's program exited by itself. */
  failedAgent(failure: { stage: string; message: string; lastWords?: string }): string;
}
