import { buildIndex, buildTrack } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { counted, shortPath } from '../../render/text.ts';
import type { Session } from '../../session.ts';
import { inProject, type ProjectFlags } from '../in-project.ts';

export interface TrackFlags extends ProjectFlags {
  track: string;
  force?: boolean;
  dryRun?: boolean;
}

export interface IndexFlags extends ProjectFlags {
  root?: string;
  output?: string;
}

export function writeTrack(session: Session, flags: TrackFlags): Promise<number> {
  return inProject(session, flags, async (where) => {
    const { force, dryRun } = flags;
    const { tasks, track, milestones } = await buildTrack(flags.track, { ...where, force, dryRun });
    const files = [track, milestones].flatMap((file) => file?.path ?? []);
    if (flags.json) session.print(JSON.stringify({ dryRun, tasks, files }));
    else if (dryRun) session.print(track.text.trimEnd());
    else session.print(`Wrote ${counted(tasks, 'task')}: ${files.map(shortPath).join(', ')}`);
    return exitCodes.completed;
  });
}

export function writeIndex(session: Session, flags: IndexFlags): Promise<number> {
  return inProject(session, flags, async (where) => {
    const { path, size, warnings } = await buildIndex({ ...where, folder: flags.root, output: flags.output });
    for (const warning of warnings) session.tell(`warning: ${warning}`);
    session.print(
      flags.json
        ? JSON.stringify({ file: path, documents: size, warnings })
        : `Indexed ${counted(size, 'document')}: ${shortPath(path)}`,
    );
    return exitCodes.completed;
  });
}
