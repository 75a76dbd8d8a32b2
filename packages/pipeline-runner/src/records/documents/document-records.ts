import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BlockReason, RecordKeeper, StepContext, TaskOutcome, TaskResult } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { currentObstacle } from '@tasuki/run-state-machine';
import { writeAtomically } from '@tasuki/run-system';
import { clipEnd } from '../../text/clip.ts';
import { changedFiles } from '../../workspaces/changes.ts';
import { hasResult, ResultPage } from '../result-page.ts';
import { evidenceFiles } from './evidence-files.ts';
import { withLifecycle, type Lifecycle } from './frontmatter.ts';
import { EVIDENCE_FILE, STATE_FILE } from './pipeline-state.ts';
import { readRecord } from './record-file.ts';
import type { RecordPaths } from './record-paths.ts';
import { ENGLISH, renderBody, withExtraMerges, withoutNotes, withRefusalNote } from './result-body.ts';

const LONGEST_REASON = 500;

/** For a task with documents: a plan, a result and evidence under the execution folder. Nothing of it lands. */
export class DocumentRecords extends ResultPage {
  override readonly listsChanges: boolean = true;
  protected readonly paths: RecordPaths;

  constructor(context: StepContext, paths: RecordPaths) {
    super(context);
    this.paths = paths;
  }

  override roleOf(path: string): ReturnType<RecordKeeper['roleOf']> {
    if (path === this.paths.result) return 'result';
    return this.paths.isEvidence(path) ? 'evidence' : this.paths.isRecord(path) ? 'record' : undefined;
  }

  /** Writes the plan and the result's scaffold into the checkout. A result that is there is opened again. */
  override async begin(): Promise<string | undefined> {
    const { context, paths } = this;
    const { plan, result: blank } = context.task.documents ?? {};
    if (plan !== undefined) await writeAtomically(join(context.checkout, paths.plan), plan);
    if (blank === undefined) return undefined;
    const file = join(context.checkout, paths.result);
    const existing = readRecord(file);
    const body = withoutNotes(splitFrontMatter(existing ?? '').body);
    const key = paths.keeping.frontmatterKey;
    const scaffold =
      existing === undefined ? blank : await withLifecycle(existing, key, { status: 'in_progress' }, body);
    await writeAtomically(file, scaffold);
    return scaffold;
  }

  override update(): Promise<void> {
    return this.writeEvidence(this.context.checkout);
  }

  override async end(result: TaskResult): Promise<void> {
    const { context, paths } = this;
    await this.update();
    if (this.scaffold === undefined) return super.end(result);
    if (result.status === 'interrupted' || result.status === 'halted') return;
    const problem =
      result.status === 'deferred'
        ? {
            cause: 'agent',
            reason: result.on === 'limit' ? `rate limit reached: ${result.reason}` : result.reason,
          }
        : result.status === 'blocked'
          ? currentObstacle(context.checkpoint())
          : undefined;
    await writeAtomically(
      join(context.checkout, paths.result),
      await this.finalResult(this.scaffold, problem),
    );
  }

  override locate(result: TaskResult): Pick<TaskOutcome, 'resultPath' | 'refs'> {
    const { context, paths, scaffold } = this;
    const { executor, reporter } = context.checkpoint().stages;
    const refs = {
      plan: paths.plan,
      ...(scaffold !== undefined && { result: paths.result }),
      ...(executor.completedAt &&
        !this.writtenByAgent && { evidence: paths.cite(`${paths.evidence}/${EVIDENCE_FILE}`) }),
      ...(reporter && { state: paths.cite(`${paths.evidence}/${STATE_FILE}`) }),
    };
    if (scaffold === undefined) return { ...super.locate(result), refs };
    return { ...(hasResult(result) && { resultPath: join(context.checkout, paths.result) }), refs };
  }

  /** The result as it was before any agent ran. Absent if the run has none. */
  protected get scaffold(): string | undefined {
    return this.context.checkpoint().documents?.scaffold;
  }

  /** Brings the evidence folder under `top` up to date. */
  protected async writeEvidence(top: string): Promise<void> {
    const checkpoint = this.context.checkpoint();
    if (checkpoint.stages.prepare.status !== 'succeeded' || !existsSync(top)) return;
    for (const [path, text] of Object.entries(evidenceFiles(this.context, this.paths, checkpoint)))
      if (readRecord(join(top, path)) !== text) await writeAtomically(join(top, path), text);
  }

  /** The result of a run that is complete, or that `problem` has stopped. */
  protected finalResult(scaffold: string, problem?: BlockReason): Promise<string> {
    const { mask } = this.context;
    const { keeping } = this.paths;
    const body = withExtraMerges(withoutNotes(this.bodyOf(scaffold)), this.context.checkpoint());
    const lifecycle: Lifecycle = {
      status: problem ? 'blocked' : 'complete',
      completed_at: new Date().toISOString(),
      block_reason: problem && mask(clipEnd(problem.reason.replace(/\s+/g, ' '), LONGEST_REASON)),
    };
    const noted = problem?.cause === 'protected' ? withRefusalNote(body, problem, keeping) : body;
    return withLifecycle(scaffold, keeping.frontmatterKey, lifecycle, mask(noted));
  }

  protected bodyOf(scaffold: string): string {
    const checkpoint = this.context.checkpoint();
    const { report, evidence, stages } = checkpoint;
    if (stages.reporter ? !report : !evidence) return splitFrontMatter(scaffold).body;
    return renderBody(checkpoint, changedFiles(checkpoint, this), this.paths.keeping.wording ?? ENGLISH);
  }
}
