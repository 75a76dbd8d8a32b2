import type { TaskOutcome, TaskResult } from '../tasks.ts';

/** Texts by path, from the top of the repository. */
export type FileTexts = Record<string, string>;

/**
 * Keeps the records of one attempt that people and other programs read. They follow from the checkpoint,
 * so each method can be called again after a kill.
 */
export interface RecordKeeper {
  /** Whether its records list the changed files, which costs a survey of them. */
  readonly listsChanges: boolean;
  /** Whether the executor writes the result itself, and so hands back no evidence. */
  readonly writtenByAgent: boolean;
  /** Rules for the executor's prompt. */
  instructions(): string[];
  /** Only this run's `result` may be part of the work. This task's `evidence` is left alone in the worktree. */
  roleOf(path: string): 'result' | 'evidence' | 'record' | undefined;
  /** Before any agent runs. Gives the scaffold of the result, if there is one. */
  begin(): Promise<string | undefined>;
  /** Before another runner's worktree is taken over. */
  adopt?(): void;
  /** What the worktree starts with, if anything. `carry` names the caller's uncommitted files. */
  filesToStart(carry: readonly string[]): FileTexts | undefined;
  /** What lands on top of the checked work: the records as they stand once it has landed. */
  filesToLand(carry: readonly string[]): Promise<FileTexts>;
  /** As each stage begins. */
  update(): Promise<void>;
  /** When the attempt ends, however it does. */
  end(result: TaskResult): Promise<void>;
  locate(result: TaskResult): Pick<TaskOutcome, 'resultPath' | 'refs'>;
}
