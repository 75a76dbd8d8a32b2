import { readFileSync } from 'node:fs';
import { TasukiError, type Problem } from '@tasuki/run-contracts';
import { lifecyclePool, readTemplate, suggest, type Project } from '@tasuki/run-options';
import {
  makeIgnoredFolder,
  makeRunsDir,
  refuseUnknownOptions,
  unlessMissing,
  waitForSlot,
  writeAtomically,
  type Lock,
  type LockClaim,
} from '@tasuki/run-system';
import { formatOf, type RegisterFormat } from './format.ts';
import { parseItemId, type RegisterItem } from './item.ts';
import type { ItemMove } from './moves.ts';
import { auditRegister } from './records/audit.ts';
import { planAddition, type NewItem } from './records/plan-addition.ts';
import { planMove, type RegisterPlan } from './records/plan-move.ts';
import { readRegister, type Entry, type TextFile } from './records/read-register.ts';
import { renderViews } from './records/views.ts';

export interface RegisterListing {
  items: RegisterItem[];
  /** Files and rows that could not be read, whose items are missing from the list. */
  problems: Problem[];
}

export interface RegisterChange {
  item: RegisterItem;
  /** What was written, or in a dry run would be. The views are left out. */
  files: string[];
}

interface WriteOptions {
  dryRun?: boolean;
}

/** A project's register. It holds nothing in memory, since people and other runs edit the files. */
export class Register {
  readonly project: Project;
  /** @internal */
  readonly format: RegisterFormat;

  /** Throws `invalid_config` if the project has no register. */
  constructor(project: Project) {
    this.project = project;
    this.format = formatOf(project);
  }

  async list(): Promise<RegisterListing> {
    const { entries, problems } = await readRegister(this.format);
    return { items: Array.from(entries.values(), ({ item }) => item), problems };
  }

  /** @internal Throws `not_found`, or the fault that keeps the item from being read. */
  async find(typedId: string): Promise<Entry & { index?: TextFile }> {
    const id = parseItemId(typedId);
    const { entries, problems, index } = await readRegister(this.format, id);
    const entry = entries.get(id);
    if (entry) return { ...entry, index };
    const fault = problems.find((problem) => problem.id === id) ?? problems[0];
    if (fault) throw new TasukiError('invalid_config', fault.message, fault);
    const { items } = await this.list();
    const hint = suggest(
      id,
      items.map((item) => item.id),
    );
    throw new TasukiError('not_found', `Register item not found: ${id}`, { hint });
  }

  async add(request: NewItem, options: WriteOptions = {}): Promise<RegisterChange> {
    refuseUnknownOptions('a new item', request, {
      type: true,
      title: true,
      by: true,
      description: true,
      priority: true,
      status: true,
      owner: true,
      due: true,
      id: true,
      topic: true,
    });
    refuseUnknownOptions('Register.add', options, { dryRun: true });
    const { format, project } = this;
    const templateOf = (type: string): Promise<string | undefined> =>
      readTemplate(project.records, [`pjr-${type}`]);
    return this.#change(request.by, options, async () =>
      planAddition(request, { contents: await readRegister(format), format, templateOf }),
    );
  }

  async move(id: string, move: ItemMove, options: WriteOptions = {}): Promise<RegisterChange> {
    refuseUnknownOptions('an item’s move', move, {
      action: true,
      by: true,
      reason: true,
      status: true,
      conclusion: true,
      completed: true,
    });
    refuseUnknownOptions('Register.move', options, { dryRun: true });
    return this.#change(move.by, options, async () => planMove(await this.find(id), move, this.format));
  }

  /** Writes the views, and checks each item against its history. */
  async build(options: WriteOptions = {}): Promise<{ files: string[]; problems: Problem[] }> {
    refuseUnknownOptions('Register.build', options, { dryRun: true });
    const { dryRun } = options;
    const build = async (): Promise<{ files: string[]; problems: Problem[] }> => {
      const contents = await readRegister(this.format);
      const views = await renderViews(contents, this.format, this.project);
      if (!dryRun) await this.#writeViews(views);
      const problems = [...contents.problems, ...(await auditRegister(contents, this.format))];
      return { files: views.map(({ file }) => file), problems };
    };
    return dryRun ? build() : this.exclusively({ actor: 'register' }, build);
  }

  /** @internal While it is held, no other process or item changes the register. `add` and `move` take it themselves. */
  lock(claim: LockClaim): Promise<Lock | undefined> {
    const { schedule } = this.project;
    makeRunsDir(this.project);
    makeIgnoredFolder(schedule.locksDir);
    return waitForSlot(lifecyclePool(schedule.locksDir), 1, claim);
  }

  /** @internal */
  async exclusively<T>(claim: LockClaim, act: () => Promise<T>): Promise<T> {
    const lock = await this.lock(claim);
    return act().finally(() => lock?.release());
  }

  /** @internal Writes the files and the views. The caller holds the lock. */
  async write(files: readonly TextFile[]): Promise<void> {
    for (const { file, text } of files) await writeAtomically(file, text);
    await this.#writeViews(await renderViews(await readRegister(this.format), this.format, this.project));
  }

  async #change(
    actor: string,
    { dryRun }: WriteOptions,
    plan: () => Promise<RegisterPlan>,
  ): Promise<RegisterChange> {
    const change = async (): Promise<RegisterChange> => {
      const { item, writes } = await plan();
      if (!dryRun) await this.write(writes);
      return { item, files: writes.map(({ file }) => file) };
    };
    return dryRun ? change() : this.exclusively({ actor }, change);
  }

  async #writeViews(views: readonly TextFile[]): Promise<void> {
    if (this.format.ignoresViews) makeIgnoredFolder(this.format.viewsDir);
    const stale = views.filter(({ file, text }) => unlessMissing(() => readFileSync(file, 'utf8')) !== text);
    await Promise.all(stale.map(({ file, text }) => writeAtomically(file, text)));
  }
}
