import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { FileTexts, RecordKeeper, StepContext, TaskOutcome, TaskResult } from '@tasuki/run-contracts';
import { changedFiles } from '../workspaces/changes.ts';
import { renderResult } from './render-result.ts';

/** For a task without documents: one page for people, in the run's folder. Nothing of it lands. */
export class ResultPage implements RecordKeeper {
  readonly listsChanges: boolean = false;
  readonly writtenByAgent: boolean = false;
  protected readonly context: StepContext;

  constructor(context: StepContext) {
    this.context = context;
  }

  instructions(): string[] {
    return [];
  }

  roleOf(_path: string): ReturnType<RecordKeeper['roleOf']> {
    return undefined;
  }

  async begin(): Promise<string | undefined> {
    return undefined;
  }

  filesToStart(_carry: readonly string[]): FileTexts | undefined {
    return undefined;
  }

  async filesToLand(_carry: readonly string[]): Promise<FileTexts> {
    return {};
  }

  async update(): Promise<void> {}

  async end(result: TaskResult): Promise<void> {
    if (!hasResult(result)) return;
    const { context } = this;
    const [path, checkpoint] = [context.fileOf('result.md'), context.checkpoint()];
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, context.mask(renderResult(checkpoint, changedFiles(checkpoint, this), result)));
  }

  locate(result: TaskResult): Pick<TaskOutcome, 'resultPath' | 'refs'> {
    const path = this.context.fileOf('result.md');
    return hasResult(result) && existsSync(path) ? { resultPath: path } : {};
  }
}

export function hasResult({ status }: TaskResult): boolean {
  return status === 'done' || status === 'blocked';
}
