import { refuseUnknownOptions } from '@tasuki/run-system';
import type { BuiltTrack, DocumentIndex, GeneratedFiles } from '@tasuki/specdojo';
import { PROJECT_KEYS, type DryRunOption, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';

export interface BuildTrackOptions extends ProjectOptions, DryRunOption {
  /** Replaces a track that exists. */
  force?: boolean;
}

export interface BuildIndexOptions extends ProjectOptions {
  /** The folder to search. Like `output`, it is relative to the project's root. */
  folder?: string;
  output?: string;
}

/** Writes a SpecDojo project's track from its strategy and catalogs. */
export async function buildTrack(name: string, options: BuildTrackOptions = {}): Promise<BuiltTrack> {
  refuseUnknownOptions('buildTrack', options, { ...PROJECT_KEYS, force: true, dryRun: true });
  const { force, dryRun } = options;
  return (await generatedFilesOf(options)).writeTrack(name, { force, dryRun });
}

/** Notes where each of a SpecDojo project's documents is, by id. */
export async function buildIndex(options: BuildIndexOptions = {}): Promise<DocumentIndex> {
  refuseUnknownOptions('buildIndex', options, { ...PROJECT_KEYS, folder: true, output: true });
  const { folder, output } = options;
  return (await generatedFilesOf(options)).writeIndex({ folder, output });
}

async function generatedFilesOf(options: ProjectOptions & DryRunOption): Promise<GeneratedFiles> {
  const project = await projectFor(options, { dryRun: options.dryRun });
  return (await import('@tasuki/specdojo')).GeneratedFiles.of(project);
}
