import { resolve } from 'node:path';
import type { BuiltTrack, DocumentIndex } from '@tasuki/run-options/internal';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { writeIndex, writeTrack } from '@tasuki/schedule-runner/internal';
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
  return writeTrack(await projectFor(options, { dryRun }), name, { force, dryRun });
}

/** Notes where each of a SpecDojo project's documents is, by id. */
export async function buildIndex(options: BuildIndexOptions = {}): Promise<DocumentIndex> {
  refuseUnknownOptions('buildIndex', options, { ...PROJECT_KEYS, folder: true, output: true });
  const { folder, output } = options;
  const project = await projectFor(options);
  return writeIndex(project, { folder, output: output && resolve(project.root, output) });
}
