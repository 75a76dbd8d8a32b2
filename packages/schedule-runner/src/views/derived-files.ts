import { existsSync } from 'node:fs';
import { TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import type { BuiltTrack, DocumentIndex, ScheduleSources } from '@tasuki/run-options/internal';
import { writeAtomically } from '@tasuki/run-system';
import type { Board } from '../board/board.ts';
import { writeViews } from './write-views.ts';

// Files that are made from a project's strategies, catalogs and documents.

export interface TrackOptions {
  /** Replaces a track that exists. */
  force?: boolean;
  dryRun?: boolean;
}

export async function writeTrack(
  project: Project,
  name: string,
  { force, dryRun }: TrackOptions,
): Promise<BuiltTrack> {
  const built = sourcesOf(project).buildTrack(name);
  if (dryRun) return built;
  if (!force && existsSync(built.track.path)) {
    throw new TasukiError('invalid_input', 'this track already exists', {
      location: { file: built.track.path },
      hint: 'Add --force to replace it.',
    });
  }
  // The track goes last, so that after a crash it still counts as out of date.
  for (const file of [built.milestones, built.track]) if (file) await writeAtomically(file.path, file.text);
  return built;
}

export async function writeIndex(
  project: Project,
  { folder, output }: { folder?: string; output?: string } = {},
): Promise<DocumentIndex> {
  const index = sourcesOf(project).indexDocuments(folder);
  const path = output ?? index.path;
  await writeAtomically(path, index.text);
  return { ...index, path };
}

/** After a task has landed: later plans may cite its documents, and other programs read the views. */
export async function refreshDerivedFiles(board: Board): Promise<void> {
  if (!board.project.schedule.sources) return;
  await writeIndex(board.project);
  await writeViews(board);
}

export function sourcesOf({ schedule }: Project): ScheduleSources {
  if (schedule.sources) return schedule.sources;
  throw new TasukiError('not_found', 'this project has no strategies or catalogs', {
    hint: 'They belong to SpecDojo projects. Here, list the tasks in .tasuki/tasks.yaml.',
  });
}
