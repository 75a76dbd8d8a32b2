/** Set in the environment of the process that does a background run's work. */
export const RUNNER_MARK = 'TASUKI_BACKGROUND_RUNNER';

export interface BackgroundRun {
  runId: string;
  pid: number;
  logPath: string;
}

/** What that process sends to the one that started it. Nothing follows `detached`. */
export type RunnerMessage =
  { type: 'print' | 'tell'; text: string } | { type: 'detached'; run: BackgroundRun };
