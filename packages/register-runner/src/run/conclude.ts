import { existsSync } from 'node:fs';
import { listDirtyPaths, runPlan } from '@tasuki/repo-integration';
import { messageOf, type TaskOutcome } from '@tasuki/run-contracts';
import { repositoriesOf } from '@tasuki/run-state-machine';
import { isActive } from '../moves.ts';
import { planMove } from '../records/plan-move.ts';
import { commitItemChangesPlan, commitWait } from './item-commits.ts';
import { describeFailure, notRun, waitingReason, type ItemResult } from './item-result.ts';
import { actorOf, commitsMoves, saveNote, statePathsOf, type ItemRun } from './item-run.ts';
import { itemTextOf } from './item-task.ts';

type Ending = Omit<ItemResult, 'id' | 'outcome'>;

/** The one way out of an item's run. The caller holds the register's lock. It can be done again after a kill. */
export async function conclude(run: ItemRun, outcome: TaskOutcome): Promise<Ending> {
  const { item } = await run.register.find(run.id);
  if (outcome.status === 'done') return succeed(run, outcome);
  if (!isActive(item))
    return notRun(item.id, 'skipped', `it became ${item.status} while it ran, so its work did not land`);
  if (outcome.status === 'interrupted') return notRun(item.id, 'stopped');
  const ending = await wait(run, describeFailure(outcome), outcome);
  if (run.note.inPlace) await noteWhatIsLeft(run);
  // A halt is no fault of the item's, so a plain run may take it up.
  if (outcome.status !== 'halted') await saveNote(run, 'failed');
  return ending;
}

async function noteWhatIsLeft({ register, id, note }: ItemRun): Promise<void> {
  const { checkout, env } = register.project;
  const theirs = new Set(note.dirtyBefore);
  note.leftBehind = (await listDirtyPaths(checkout, env)).filter((path) => !theirs.has(path));
  // The agent's own edits of the item are no reason to do its work again.
  note.brief = itemTextOf(await register.find(id));
}

async function succeed(run: ItemRun, outcome: Extract<TaskOutcome, { status: 'done' }>): Promise<Ending> {
  const { register, pipeline, target, id, note } = run;
  await move(run, 'review');
  let sha: string | undefined = outcome.commit;
  if (note.inPlace) {
    try {
      sha = target.commit ? await commitInPlace(run, outcome.changedFiles) : undefined;
    } catch (error) {
      // The note stays open, so that the next run commits the work without paying for it again.
      return {
        ...(await wait(run, `register commit incomplete: ${messageOf(error)}`, outcome)),
        commit: 'incomplete',
      };
    }
  }
  note.brief = itemTextOf(await register.find(id));
  await saveNote(run, 'succeeded');
  const commit = sha ? 'committed' : target.commit ? 'no-changes' : 'off';
  const ending = { result: 'success', transition: 'review', commit, sha } as const;
  if (outcome.cleanup === undefined) return ending;
  const reason = waitingReason(`cleanup failed: ${outcome.cleanup}`);
  const checkpoint = pipeline.checkpointOf(id);
  const isOnlyBranchLeft =
    !checkpoint || !repositoriesOf(checkpoint).some(({ worktree }) => existsSync(worktree));
  return isOnlyBranchLeft
    ? { ...ending, reason }
    : { ...ending, result: 'failure', commit: 'incomplete', reason };
}

async function wait(run: ItemRun, cause: string, { refs }: TaskOutcome): Promise<Ending> {
  const reason = waitingReason(cause);
  await move(run, 'wait', reason);
  const ending = {
    result: 'failure',
    transition: 'waiting',
    commit: run.target.commit || !run.note.inPlace ? 'skipped' : 'off',
    reason,
  } as const;
  if (!commitsMoves(run)) return ending;
  try {
    const paths = [...(await statePathsOf(run)), ...(refs ? [refs.plan] : [])];
    const site = { ...run.register.project, commands: run.commands };
    const sha = await commitWait(site, run.entry.item, { paths, result: refs?.result });
    return { ...ending, commit: sha ? 'committed' : 'no-changes', sha };
  } catch (error) {
    notify(run, `its move to waiting is not committed: ${messageOf(error)}`);
    return { ...ending, commit: 'incomplete' };
  }
}

/** Yields to a person who has closed the item in the meantime. */
async function move(run: ItemRun, action: 'review' | 'wait', reason?: string): Promise<void> {
  const { register } = run;
  const entry = await register.find(run.id);
  if (!isActive(entry.item)) return;
  await register.write((await planMove(entry, { action, by: actorOf(run), reason }, register.format)).writes);
}

async function commitInPlace(run: ItemRun, changedFiles: readonly string[]): Promise<string | undefined> {
  const [preexisting, managed] = [run.note.dirtyBefore, await statePathsOf(run)];
  const shared = changedFiles.filter((path) => preexisting.includes(path) && !managed.includes(path));
  if (shared.length > 0)
    notify(run, `not committed, since they also hold changes of yours: ${shared.join(', ')}`);
  const site = { ...run.register.project, commands: run.commands };
  return runPlan(commitItemChangesPlan(site, run.entry.item, { preexisting, managed }));
}

function notify({ emit, id }: ItemRun, message: string): void {
  emit({ type: 'notice', message: `${id}: ${message}` });
}
