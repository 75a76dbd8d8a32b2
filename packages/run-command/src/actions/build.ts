import { resolve } from 'node:path';
import { exitCodes } from '@tasuki/run-contracts';
import { writeIndex, writeTrack } from '@tasuki/schedule-runner/internal';
import { counted, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { inProject, type ProjectFlags } from './in-project.ts';

export interface TrackFlags extends ProjectFlags {
  track: string;
  force?: boolean;
  dryRun?: boolean;
}

export interface IndexFlags extends ProjectFlags {
  root?: string;
  output?: string;
}

export function buildTrack(session: Session, flags: TrackFlags): Promise<number> {
  return inProject(session, flags, async (project) => {
    const { tasks, track, milestones } = await writeTrack(project, flags.track, flags);
    const files = [track, milestones].flatMap((file) => file?.path ?? []);
    if (flags.json) session.print(JSON.stringify({ dryRun: flags.dryRun, tasks, files }));
    else if (flags.dryRun) session.print(track.text.trimEnd());
    else session.print(`Wrote ${counted(tasks, 'task')}: ${files.map(shortPath).join(', ')}`);
    return exitCodes.completed;
  });
}

export function buildIndex(session: Session, flags: IndexFlags): Promise<number> {
  return inProject(session, flags, async (project) => {
    const output = flags.output && resolve(project.root, flags.output);
    const { path, size, warnings } = await writeIndex(project, { folder: flags.root, output });
    for (const warning of warnings) session.tell(`warning: ${warning}`);
    session.print(
      flags.json
        ? JSON.stringify({ file: path, documents: size, warnings })
        : `Indexed ${counted(size, 'document')}: ${shortPath(path)}`,
    );
    return exitCodes.completed;
  });
}
