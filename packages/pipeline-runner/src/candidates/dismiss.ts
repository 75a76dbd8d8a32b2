import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listKeptRefs, setKeptRef } from '@tasuki/repo-integration';
import { repositoriesOf } from '@tasuki/run-state-machine';
import { listFolder } from '@tasuki/run-system';
import { releaseWorkers } from '../hosts/workers.ts';
import { openAttempt } from '../loop/attempt.ts';
import { CheckpointStore } from '../loop/checkpoint-store.ts';
import type { TaskContext } from '../loop/task-context.ts';
import { destinationOf } from '../pipeline-context.ts';
import { candidateOf, candidatesDirOf, type Candidate } from './candidate.ts';

/** Removes a candidate's folders and branches, and gives the ref that keeps its work. */
export async function dismiss(parent: TaskContext, candidate: Candidate): Promise<string | undefined> {
  const committed = await keepWork(parent, candidate);
  await removeWorkspace(parent, candidate);
  // The removal has kept what was not committed, on top of what was.
  const { cwd, env } = parent.pipeline.checkout;
  const start = `refs/tasuki/kept/${candidate.folder.key}/${candidate.folder.readCheckpoint()?.runId}-`;
  return (await listKeptRefs(cwd, env)).find((ref) => ref.startsWith(start)) ?? committed;
}

/** For the candidate whose work is now its task's, and so needs no ref. */
export async function removeFolders(parent: TaskContext, candidate: Candidate): Promise<void> {
  await removeWorkspace(parent, candidate);
  for (const { repo } of parent.pipeline.destinations.values())
    await setKeptRef(repo, keptRefOf(parent, candidate), undefined);
}

/** Puts its committed work under a ref, which has the same name in each repository. */
export async function keepWork(parent: TaskContext, candidate: Candidate): Promise<string | undefined> {
  const [saved, ref] = [candidate.folder.readCheckpoint(), keptRefOf(parent, candidate)];
  const changed = (saved ? repositoriesOf(saved) : []).filter(({ work }) => work?.files.length);
  for (const { name, work } of changed)
    await setKeptRef(destinationOf(parent.pipeline, name).repo, ref, work?.commit);
  return changed.length > 0 ? ref : undefined;
}

/** Once the task has landed. A run that was begun anew with fewer candidates has left some. */
export async function forgetCandidates(parent: TaskContext): Promise<void> {
  const dir = candidatesDirOf(parent);
  for (const name of listFolder(dir)) {
    const candidate = candidateOf(parent, Number(name));
    const isLeftOver = candidate.folder.readCheckpoint()?.task.hash !== candidate.task.hash;
    const kept = isLeftOver && (await dismiss(parent, candidate));
    if (kept) parent.notify(`attempt ${name} of an earlier run is kept in ${kept}`);
    rmSync(join(dir, name), { recursive: true, force: true });
  }
}

async function removeWorkspace(
  { slot }: TaskContext,
  { pipeline, task, options, folder }: Candidate,
): Promise<void> {
  const saved = folder.readCheckpoint();
  if (!saved) return;
  const store = new CheckpointStore(saved, folder);
  await openAttempt(pipeline, { task, options, folder, slot, store }).workspace.remove();
  await releaseWorkers(pipeline, saved);
}

/** A candidate's hash is the id of its task's run. */
function keptRefOf({ folder }: TaskContext, { folder: own, number }: Candidate): string {
  return `refs/tasuki/kept/${folder.key}/${own.readCheckpoint()?.task.hash}-attempt-${number}`;
}
