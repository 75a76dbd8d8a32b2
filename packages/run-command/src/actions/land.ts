import { landBranch } from '@tasuki/pipeline-runner/internal';
import { exitCodes } from '@tasuki/run-contracts';
import type { Session } from '../session.ts';
import { inProject, type ProjectFlags } from './in-project.ts';
import { watchRun } from './watch-run.ts';

export interface LandFlags extends ProjectFlags {
  task: string;
}

/** Takes no run lock, so that it can go beside `exec run`: the two share the merge queue. */
export function land(session: Session, flags: LandFlags): Promise<number> {
  const { task: id, json } = flags;
  const signal = session.interruption();
  return inProject(session, flags, async (project) => {
    try {
      const landing = await watchRun(session, project, (onEvent) =>
        landBranch(project, id, { signal, onEvent }),
      );
      const { branch, target, commit, checked } = landing;
      session.print(
        json
          ? JSON.stringify({ status: 'completed', id, ...landing })
          : `Landed ${branch} on ${target} as ${commit.slice(0, 7)}${checked ? '' : ' (unchecked)'}.`,
      );
      return exitCodes.completed;
    } catch (error) {
      if (!signal.aborted) throw error;
      session.print(
        json ? JSON.stringify({ status: 'cancelled', id }) : `Stopped. ${id} still waits for review.`,
      );
      return exitCodes.cancelled;
    }
  });
}
