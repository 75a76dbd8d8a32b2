import type { RunAgent } from '@tasuki/agent-runner';
import type { EventListener, PipelineSettings, Task, TaskOutcome } from '@tasuki/run-contracts';

export interface PipelineOptions {
  /** The user's checkout. Its current branch is the target of new tasks. */
  checkout: string;
  /** The git-ignored folder for run data. */
  runsDir: string;
  settings: PipelineSettings;
  runAgent: RunAgent;
  /** For git, set-up and checks. */
  env: NodeJS.ProcessEnv;
  onEvent?: EventListener;
}

export interface Pipeline {
  /** The branch that new tasks start from and land on. */
  target: string;
  /** Runs set-up and checks on the target's tip, away from the user's checkout. Remembers a pass. */
  checkBase(signal?: AbortSignal): Promise<BaseCheck>;
  /**
   * Takes the task as far as it can go, from its checkpoint if it has one. A blocked task gets a
   * fresh try, and a finished one gives its outcome again. Never rejects.
   */
  run(task: Task, options?: TaskRunOptions): Promise<TaskOutcome>;
}

/** A check that was cancelled has not passed. */
export type BaseCheck = { passed: true } | { passed: false; reason: string; logPath?: string };

export interface TaskRunOptions {
  /** Ends the run as `interrupted`. */
  signal?: AbortSignal;
  /** An agent that is waiting out a limit gives up, and the run ends as `deferred`. */
  stopWaiting?: AbortSignal;
  /** Asked at the last moment before landing. False ends the run as `interrupted`. */
  mayLand?: () => boolean | Promise<boolean>;
  /** Under `land: branch`, the branches of the tasks that this one needs. */
  startFrom?: readonly string[];
  resumeFrom?: 'executor';
  /** Starts anew, as a changed hash does. Unlanded work is first kept under `refs/tasuki/kept/`. */
  restart?: boolean;
}
