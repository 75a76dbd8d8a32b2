import { existsSync } from 'node:fs';
import type { Pipeline, TaskRunOptions } from '@tasuki/pipeline-runner';
import { listDirtyPaths } from '@tasuki/repo-integration/internal';
import {
  messageOf,
  type EventListener,
  type Stage,
  type Task,
  type TaskOutcome,
} from '@tasuki/run-contracts';
import type { AgentPicks, RegisterTarget } from '@tasuki/run-options';
import { uniqueStem } from '@tasuki/run-options/internal';
import { isActive, requireActive } from '../moves.ts';
import { planMove } from '../records/plan-move.ts';
import type { Entry } from '../records/read-register.ts';
import type { Register } from '../register.ts';
import { earlierResults, supersede } from './earlier-results.ts';
import { commitItemChanges, commitWait, dirtyStatePaths } from './item-commits.ts';
import { describeFailure, notRun, waitingReason, type ItemResult } from './item-result.ts';
import { briefOf, requireRunnable, taskFor } from './item-task.ts';
import { isResumable, openingOf, type Opening } from './opening.ts';
import { reviewInMerge } from './review-in-merge.ts';
import { readRunNote, writeRunNote, type RunNote } from './run-note.ts';

export interface SessionContext extends Pick<TaskRunOptions, 'signal' | 'stopWaiting'> {
  register: Register;
  pipeline: Pipeline;
  target: RegisterTarget;
  emit: EventListener;
}

type Ending = Omit<ItemResult, 'id' | 'outcome'>;

const RESUME_REASONS: Partial<Record<Stage, string>> = {
  executor: 'executor resumed',
  parent_validation: 'reporter resumed',
  reporter: 'reporter resumed',
  integrate: 'integration resumed',
};

/** One item's run. A first run and a resume differ only in whether its note is new or loaded. */
export class RegisterRunSession {
  readonly task: Task;
  /** Where it will begin. */
  readonly stage: Stage;
  readonly isResumed: boolean;
  readonly #context: SessionContext;
  readonly #entry: Entry;
  #note: RunNote;

  /** Writes nothing. Gives a result if the item is not to run, and throws if it never could. */
  static async open(
    context: SessionContext,
    id: string,
    flags: AgentPicks,
  ): Promise<RegisterRunSession | ItemResult> {
    const { register, pipeline, target } = context;
    const { project } = register;
    const entry = await register.find(id);
    requireRunnable(entry.item);
    requireActive(entry.item);
    const [last, checkpoint, brief] = [readRunNote(project, id), pipeline.checkpointOf(id), briefOf(entry)];
    const isInReviewUnchanged =
      entry.item.status === 'review' && last?.state === 'succeeded' && last.brief === brief;
    const { resumesFailedExecutor } = register.format;
    const opening = openingOf(
      { id, note: last, checkpoint, isInReviewUnchanged, resumesFailedExecutor },
      target,
    );
    if (opening.kind === 'finished')
      return notRun(id, 'success', 'already in review; edit the item to run it again');
    if (opening.kind === 'refused') return notRun(id, 'failure', opening.reason);

    const note = noteFor(opening, last, {
      stem: uniqueStem(id.toLowerCase()),
      inPlace: !target.worktree,
      brief,
    });
    const { executor = note.executor, reporter = note.reporter } = flags;
    const picks = { ...flags, executor, reporter, staged: flags.staged || note.reporter !== undefined };
    const hash = (opening.kind === 'resume' && opening.checkpoint?.task.hash) || note.stem;
    const task = await taskFor(register, entry, { stem: note.stem, hash, picks });
    const place = target.worktree ? ['--worktree', '--resume'] : ['--in-place'];
    const resume = [
      'exec',
      'run',
      '--register',
      id,
      ...place,
      ...(target.commit ? ['--register-commit'] : []),
      ...register.project.choiceFlags,
    ];
    return new RegisterRunSession(context, entry, { ...task, resume }, note, opening);
  }

  private constructor(context: SessionContext, entry: Entry, task: Task, note: RunNote, opening: Opening) {
    this.#context = context;
    this.#entry = entry;
    this.task = task;
    this.#note = { ...note, executor: task.executors[0]?.name, reporter: task.reporters[0]?.name };
    this.isResumed = opening.kind === 'resume';
    this.stage = opening.kind === 'resume' ? opening.stage : 'prepare';
  }

  /** Rejects only if the register cannot be written. The next run then takes the item up. */
  async run(): Promise<ItemResult> {
    const { register, pipeline, target, emit, signal, stopWaiting } = this.#context;
    const { id, title } = this.task;
    await this.#begin();
    emit({ type: 'task_started', taskId: id, title, resumed: this.isResumed });
    const outcome = await pipeline.run(this.task, {
      signal,
      stopWaiting,
      resumeFrom: this.isResumed ? target.resumeFrom : undefined,
      mayLand: async () => isActive((await register.find(id)).item),
      ...(this.#commitsMoves && {
        carry: await this.#statePaths(),
        ...reviewInMerge(register, { id, by: this.#actor, brief: this.#note.brief }),
      }),
    });
    const ending = await register.exclusively({ actor: 'exec-run', label: id }, () =>
      this.#conclude(outcome),
    );
    emit({ type: 'task_ended', outcome });
    const resumable = isResumable(pipeline.checkpointOf(id), register.format.resumesFailedExecutor);
    return { id, ...ending, resumable, outcome };
  }

  get #actor(): string {
    return this.#note.executor ?? 'tasuki';
  }

  /** If not, the item's moves stay uncommitted in the user's checkout, where no landing touches them. */
  get #commitsMoves(): boolean {
    return this.#context.register.project.records.tracked && !this.#note.inPlace;
  }

  get #earlierResults(): string[] {
    return earlierResults(this.#context.register.project, this.task.id, this.#note.stem);
  }

  async #begin(): Promise<void> {
    const { register, pipeline } = this.#context;
    const { checkout, env } = register.project;
    if (this.#note.inPlace && !this.isResumed) {
      // What a failed try left behind belongs to the item, and not to the user.
      const leftBehind =
        readRunNote(register.project, this.task.id)?.state === 'failed'
          ? pipeline.checkpointOf(this.task.id)?.changes?.files.map(({ path }) => path)
          : [];
      this.#note.dirtyBefore = (await listDirtyPaths(checkout, env)).filter(
        (path) => !leftBehind?.includes(path),
      );
    }
    await this.#save('open');
    await supersede(register.project, this.#earlierResults);
    const hasLanded = this.stage === 'cleanup' || this.stage === 'done';
    if (hasLanded || (this.isResumed && this.#entry.item.status === 'review')) return;
    await register.move(this.task.id, {
      action: 'start',
      by: this.#actor,
      reason: RESUME_REASONS[this.stage],
    });
  }

  /** The one way out. It holds the register's lock, and can be done again after a kill. */
  async #conclude(outcome: TaskOutcome): Promise<Ending> {
    const { item } = await this.#context.register.find(this.task.id);
    if (outcome.status === 'done') return this.#succeed(outcome);
    if (!isActive(item))
      return notRun(item.id, 'skipped', `it became ${item.status} while it ran, so its work did not land`);
    if (outcome.status === 'interrupted') return notRun(item.id, 'stopped');
    const ending = await this.#wait(describeFailure(outcome), outcome);
    // A halt is no fault of the item's, so a plain run may take it up.
    if (outcome.status !== 'halted') await this.#save('failed');
    return ending;
  }

  async #succeed(outcome: Extract<TaskOutcome, { status: 'done' }>): Promise<Ending> {
    const { register, pipeline, target } = this.#context;
    await this.#move('review');
    let sha: string | undefined = outcome.commit;
    if (this.#note.inPlace) {
      try {
        sha = target.commit ? await this.#commitInPlace(outcome.changedFiles) : undefined;
      } catch (error) {
        // The note stays open, so that the next run commits the work without paying for it again.
        return {
          ...(await this.#wait(`register commit incomplete: ${messageOf(error)}`, outcome)),
          commit: 'incomplete',
        };
      }
    }
    this.#note.brief = briefOf(await register.find(this.task.id));
    await this.#save('succeeded');
    const commit = sha ? 'committed' : target.commit ? 'no-changes' : 'off';
    const ending = { result: 'success', transition: 'review', commit, sha } as const;
    if (outcome.cleanup === undefined) return ending;
    const reason = waitingReason(`cleanup failed: ${outcome.cleanup}`);
    const isOnlyBranchLeft = !pipeline
      .checkpointOf(this.task.id)
      ?.repositories.some(({ worktree }) => existsSync(worktree));
    return isOnlyBranchLeft
      ? { ...ending, reason }
      : { ...ending, result: 'failure', commit: 'incomplete', reason };
  }

  async #wait(cause: string, { refs }: TaskOutcome): Promise<Ending> {
    const reason = waitingReason(cause);
    await this.#move('wait', reason);
    const ending = {
      result: 'failure',
      transition: 'waiting',
      commit: this.#context.target.commit || !this.#note.inPlace ? 'skipped' : 'off',
      reason,
    } as const;
    if (!this.#commitsMoves) return ending;
    try {
      const paths = [...(await this.#statePaths()), ...(refs ? [refs.plan] : [])];
      const sha = await commitWait(this.#context.register.project, this.#entry.item, {
        paths,
        result: refs?.result,
      });
      return { ...ending, commit: sha ? 'committed' : 'no-changes', sha };
    } catch (error) {
      this.#notify(`its move to waiting is not committed: ${messageOf(error)}`);
      return { ...ending, commit: 'incomplete' };
    }
  }

  /** Yields to a person who has closed the item in the meantime. */
  async #move(action: 'review' | 'wait', reason?: string): Promise<void> {
    const { register } = this.#context;
    const entry = await register.find(this.task.id);
    if (!isActive(entry.item)) return;
    await register.write(
      (await planMove(entry, { action, by: this.#actor, reason }, register.format)).writes,
    );
  }

  async #commitInPlace(changedFiles: readonly string[]): Promise<string | undefined> {
    const [preexisting, managed] = [this.#note.dirtyBefore, await this.#statePaths()];
    const shared = changedFiles.filter((path) => preexisting.includes(path) && !managed.includes(path));
    if (shared.length > 0)
      this.#notify(`not committed, since they also hold changes of yours: ${shared.join(', ')}`);
    return commitItemChanges(this.#context.register.project, this.#entry.item, { preexisting, managed });
  }

  #statePaths(): Promise<string[]> {
    const { project, format } = this.#context.register;
    const files = [this.#entry.document?.file ?? [], this.#earlierResults].flat();
    return dirtyStatePaths(project, format, { id: this.task.id, files });
  }

  #save(state: RunNote['state']): Promise<void> {
    return writeRunNote(this.#context.register.project, this.task.id, { ...this.#note, state });
  }

  #notify(message: string): void {
    this.#context.emit({ type: 'notice', message: `${this.task.id}: ${message}` });
  }
}

/** A run that another runner began has no note, and its checkpoint says what it can. */
function noteFor(
  opening: Opening,
  last: RunNote | undefined,
  fresh: Pick<RunNote, 'stem' | 'inPlace' | 'brief'>,
): RunNote {
  const note: RunNote = { version: 1, state: 'open', dirtyBefore: [], ...fresh };
  if (opening.kind !== 'resume') return note;
  const { documents, stages } = opening.checkpoint ?? {};
  if (last && (!documents || documents.stem === last.stem)) return last;
  return {
    ...note,
    stem: documents?.stem ?? note.stem,
    executor: stages?.executor.actor,
    reporter: stages?.reporter?.actor,
  };
}
