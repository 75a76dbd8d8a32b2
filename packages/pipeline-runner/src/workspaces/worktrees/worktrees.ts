import { dirname } from 'node:path';
import {
  adoptTaskWorktree,
  baseOf,
  checkoutOf,
  clearTaskWorktree,
  commitWork,
  expectLeftovers,
  handOver,
  listPaths,
  localAdditionTest,
  prepareTaskWorktree,
  recoverTaskWorktree,
  refreshSetUp,
  restoreWork,
  snapshotFiles,
  summarizeChanges,
  undoChanges,
  type Records,
  type TaskWorktree,
  type WorktreeSetUp,
} from '@tasuki/repo-integration';
import {
  PASS,
  type Change,
  type Checkpoint,
  type GateContext,
  type RecordKeeper,
  type Verdict,
} from '@tasuki/run-contracts';
import { treesOf, worktreesOf } from '@tasuki/run-state-machine';
import { commandSiteOf } from '../../commands/command-site.ts';
import { setUpOf } from '../../commands/set-up.ts';
import type { TaskContext } from '../../loop/task-context.ts';
import { filesIn } from '../changes.ts';
import { commitMessagesOf } from '../commit-messages.ts';
import { warnOfGitSettings } from '../git-settings.ts';
import { PROJECT, qualified } from '../names.ts';
import { removeIfEmpty } from '../remove-if-empty.ts';
import type { TaskBranch, WorkingTree, Workspace } from '../workspace.ts';
import { barredTest, commitRules } from './commit-rules.ts';
import { leaveCheckout } from './leave-checkout.ts';
import { taskWorktree } from './task-worktree.ts';
import { worktreeBranch } from './worktree-branch.ts';

/** A worktree and a branch in the project's repository, and in each extra one. */
export class Worktrees implements Workspace {
  readonly instruction: string;
  readonly branches: readonly TaskBranch[];
  readonly #context: GateContext & TaskContext;
  /** In the order in which they are merged. */
  readonly #all: readonly TaskWorktree[];
  readonly #project: TaskWorktree;

  constructor(context: TaskContext, records: RecordKeeper) {
    this.#context = { ...context, records };
    this.#project = taskWorktree(context, PROJECT, records);
    this.#all = [...context.folders().extras.map(({ name }) => taskWorktree(context, name)), this.#project];
    this.branches = this.#all.map((worktree) => worktreeBranch(this.#context, worktree));
    const commits = context.settings.agentMayCommit ? 'You need not commit' : 'Do not commit';
    this.instruction = `The runner commits and lands your changes. ${commits}. Do not switch branch, and leave git’s settings alone.`;
  }

  async recover(): Promise<void> {
    const context = this.#context;
    for (const worktree of this.#all) await recoverTaskWorktree(worktree);
    if (this.#unmerged.includes(this.#project))
      await leaveCheckout(context, this.#project, this.#setUpOf(this.#project));
    if (!worktreesOf(context.checkpoint())?.takenOver || this.#project.progress.base) return;
    context.records.adopt?.();
    for (const worktree of this.#all) await adoptTaskWorktree(worktree, this.#openingRecords(worktree));
  }

  async prepare(startFrom: readonly string[]): Promise<Verdict> {
    for (const worktree of this.#unmerged) {
      const verdict = await prepareTaskWorktree(worktree, {
        ...this.#setUpOf(worktree),
        startFrom: worktree === this.#project ? startFrom : [],
        opening: this.#openingRecords(worktree),
      });
      if (verdict.kind !== 'pass') return verdict;
    }
    return PASS;
  }

  async handOver(): Promise<void> {
    for (const worktree of this.#all) await handOver(worktree);
    for (const worktree of this.#unmerged) if (worktree.progress.work) await this.#refreshSetUp(worktree);
  }

  workingTrees(): WorkingTree[] {
    return this.#all.map((own) => ({
      repository: own.progress.name,
      repo: own.repo,
      worktree: checkoutOf(own),
    }));
  }

  async noteChanges(): Promise<void> {
    const context = this.#context;
    if (!context.records.listsChanges) return;
    const changes: NonNullable<Checkpoint['changes']> = { files: [], summary: '' };
    for (const worktree of this.#all) {
      const [{ name }, isLocal] = [worktree.progress, localAdditionTest(worktree)];
      const { files, summary } = await summarizeChanges(
        checkoutOf(worktree),
        baseOf(worktree),
        (change) => !isLocal(change) && !context.records.roleOf(qualified(name, change.path)),
      );
      changes.files.push(...files.map(({ path, status }) => ({ path: qualified(name, path), status })));
      changes.summary = [changes.summary, summary].filter(Boolean).join('\n');
    }
    await context.record({ type: 'changes_seen', changes });
  }

  async commit(admit: (change: Change) => Promise<Verdict>): Promise<Verdict> {
    let verdict = warnOfGitSettings(this.#context);
    for (const worktree of this.#unmerged)
      if (verdict.kind === 'pass')
        verdict = await commitWork(worktree, commitRules(this.#context, worktree, admit));
    return verdict;
  }

  change(): Change {
    const repositories = this.#all.map(({ progress }) => progress);
    const { base, work } = this.#project.progress;
    return {
      files: filesIn(repositories, 'work'),
      leftOut: filesIn(repositories, 'kept'),
      base,
      commit: work?.commit,
      // A check in one repository may read the others, so a pass holds for all of their trees together.
      trees: treesOf(this.#context.checkpoint()),
    };
  }

  expectLeftovers(): void {
    for (const worktree of this.#unmerged) expectLeftovers(worktree);
  }

  async restore(): Promise<void> {
    for (const worktree of this.#unmerged) await restoreWork(worktree);
  }

  /** A formatter touches files that are none of the task's business, and must not block the task for that. */
  async alter<T>(run: () => Promise<T>): Promise<T> {
    const [context, project] = [this.#context, this.#project];
    await handOver(project);
    await this.#refreshSetUp(project);
    const before = await snapshotFiles(checkoutOf(project));
    try {
      return await run();
    } finally {
      const undone = await undoChanges(checkoutOf(project), before, barredTest(context));
      if (undone.length > 0)
        context.notify(
          `a fix changed files that the task may not change, and that was undone: ${listPaths(undone)}`,
        );
    }
  }

  /** A worktree that stays the runner's is put right by the next attempt. */
  async pause(): Promise<void> {
    for (const worktree of this.#all) await handOver(worktree).catch(() => {});
  }

  async remove(): Promise<void> {
    for (const worktree of this.#all) {
      const { merge } = worktree.progress;
      await clearTaskWorktree(worktree, {
        keepBranch: merge.status === 'merged' && merge.onBranch === true && !merge.url,
      });
    }
    if (this.#all.length > 1) removeIfEmpty(dirname(this.#context.top()));
  }

  get #unmerged(): TaskWorktree[] {
    return this.#all.filter(({ progress }) => progress.merge.status !== 'merged');
  }

  #openingRecords(worktree: TaskWorktree): Records | undefined {
    const context = this.#context;
    const files = worktree === this.#project && context.records.filesToStart(context.options.carry ?? []);
    return files ? { message: commitMessagesOf(context).start, files } : undefined;
  }

  /** If it fails, so will the checks' own set-up, and that is what the agent is told of. */
  async #refreshSetUp(worktree: TaskWorktree): Promise<void> {
    await refreshSetUp(worktree, this.#setUpOf(worktree));
  }

  #setUpOf({ progress }: TaskWorktree): WorktreeSetUp {
    const isBare = worktreesOf(this.#context.checkpoint())?.remote?.bare;
    return isBare ? { copy: [] } : setUpOf(commandSiteOf(this.#context), progress.name);
  }
}
