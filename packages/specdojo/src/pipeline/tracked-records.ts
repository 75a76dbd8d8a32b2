import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeSpan, DocumentRecords, evidenceFiles, readRecord } from '@tasuki/pipeline-runner';
import { PASS, type Checkpoint, type FileTexts, type TaskResult } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { reduce, withRepositories, worktreesOf } from '@tasuki/run-state-machine';
import { unlessMissing } from '@tasuki/run-system';

export const LEAVE_RECORDS_ALONE =
  'The runner writes the result and moves the task’s state. Leave both alone, whatever the plan says.';

/** Records that are in git, and land with the work. Until then the evidence is in the worktree. */
export class TrackedRecords extends DocumentRecords {
  override readonly writtenByAgent: boolean =
    !this.context.checkpoint().stages.reporter && !this.context.task.command;
  override readonly listsChanges: boolean = !this.writtenByAgent;

  override instructions(): string[] {
    if (this.scaffold === undefined) return [];
    const result = codeSpan(this.paths.cite(this.paths.result));
    return [
      this.writtenByAgent
        ? `Fill in the result, ${result}, and leave its frontmatter as it is.`
        : LEAVE_RECORDS_ALONE,
    ];
  }

  /** Keeps SpecDojo's logs, which would go with its worktree. */
  adopt(): void {
    const { context, paths } = this;
    const evidence = join(context.top(), paths.evidence);
    unlessMissing(() => cpSync(dirname(evidence), context.fileOf('taken-over'), { recursive: true }));
    unlessMissing(() => cpSync(join(evidence, 'executor.log'), context.fileOf('executor.log')));
  }

  override filesToStart(carry: readonly string[]): FileTexts {
    return this.#readFromCheckout([this.paths.plan, this.paths.result, ...carry]);
  }

  override async filesToLand(carry: readonly string[]): Promise<FileTexts> {
    const { context, paths, scaffold } = this;
    return {
      ...this.#readFromCheckout([paths.plan, ...carry]),
      ...(scaffold !== undefined && { [paths.result]: await this.finalResult(scaffold) }),
      ...(!this.writtenByAgent && evidenceFiles(context, paths, asLanded(context.checkpoint()))),
    };
  }

  override async update(): Promise<void> {
    if (!this.writtenByAgent && !this.#hasLanded) await this.writeEvidence(this.context.top());
  }

  /** The merge has brought the final result. */
  override async end(result: TaskResult): Promise<void> {
    if (!this.#hasLanded || this.scaffold === undefined) await super.end(result);
  }

  protected override bodyOf(scaffold: string): string {
    const isWritten = this.writtenByAgent || this.context.checkpoint().report?.mode === 'rendered';
    if (!isWritten) return super.bodyOf(scaffold);
    return splitFrontMatter(readRecord(join(this.context.top(), this.paths.result)) ?? scaffold).body;
  }

  get #hasLanded(): boolean {
    return worktreesOf(this.context.checkpoint())?.project.merge.status === 'merged';
  }

  #readFromCheckout(paths: readonly string[]): FileTexts {
    const entries = paths.map((path) => [path, readRecord(join(this.context.checkout, path))] as const);
    return Object.fromEntries(entries.flatMap(([path, text]) => (text === undefined ? [] : [[path, text]])));
  }
}

function asLanded(checkpoint: Checkpoint): Checkpoint {
  const at = new Date().toISOString();
  const merged = withRepositories(checkpoint, ({ merge }) =>
    merge.status === 'merged' ? {} : { merge: { status: 'merged', commit: '', mergedAt: at } },
  );
  return reduce(merged, { type: 'stage_ended', stage: 'integrate', verdict: PASS, at });
}
