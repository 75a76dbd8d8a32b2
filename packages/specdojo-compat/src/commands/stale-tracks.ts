import { toProblem } from '@tasuki/run-contracts';
import { buildTrack as buildInProject } from '@tasuki/operations';
import { rebuildTracks, staleTracks } from '@tasuki/specdojo/internal';
import { describeFault } from '@tasuki/run-command/internal';

export type CycleScheduleRebuildResult = { status: 'not-needed' | 'success' | 'failure'; tracks: string[] };

/** Unless `buildTrack` is given, tracks are built in the project of the process's working folder. */
export async function rebuildStaleGeneratedTracksForCycle(
  schedulePath: string,
  projectId: string | undefined,
  dryRun: boolean,
  dependencies: {
    buildTrack?: (track: string) => boolean | Promise<boolean>;
    write?: (message: string) => void;
  } = {},
): Promise<CycleScheduleRebuildResult> {
  const {
    buildTrack = (track) => buildHere(projectId, track),
    write = (message) => void process.stdout.write(message),
  } = dependencies;
  const stale = staleTracks(schedulePath);
  const tracks: string[] = [];
  if (stale.length === 0) return { status: 'not-needed', tracks };

  const refusal = new Error('A track was not built');
  const projectFlag = projectId ? ` --project ${projectId}` : '';
  const build = async (track: string): Promise<void> => {
    tracks.push(track);
    if (dryRun) write(`  [dry-run] specdojo schedule build --track ${track} --force${projectFlag}\n`);
    else if (!(await buildTrack(track))) throw refusal;
  };
  try {
    await rebuildTracks(stale, build, (line) => write(`${line}\n`));
    return { status: 'success', tracks };
  } catch (error) {
    if (error !== refusal) throw error;
    return { status: 'failure', tracks };
  }
}

async function buildHere(project: string | undefined, track: string): Promise<boolean> {
  try {
    await buildInProject(track, { project, force: true });
    return true;
  } catch (error) {
    process.stderr.write(`${describeFault('error', toProblem(error))}\n`);
    return false;
  }
}
