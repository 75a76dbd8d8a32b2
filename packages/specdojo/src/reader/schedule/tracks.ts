import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { TasukiError } from '@tasuki/run-contracts';
import { readTextFileSync } from '@tasuki/run-system';
import { Document, isSeq, parseDocument } from 'yaml';
import * as z from 'zod';
import { suggest, type FileText } from '@tasuki/run-options';
import { MAX_YAML_BYTES } from '@tasuki/run-options/yaml';
import { readCatalog } from '../plans/catalog.ts';
import type { Layout } from '../config.ts';
import { expandStrategy, type Expansion } from './expand-strategy.ts';
import { filesBelow, readData } from '../files.ts';
import { readStrategy, strategyPaths, trackNameOf } from './schedule-files.ts';
import type { StrategyData } from './strategy.ts';

export interface StaleTrack {
  track: string;
  strategyFile: string;
  reason: 'missing' | 'outdated';
}

export interface BuiltTrack {
  tasks: number;
  track: FileText;
  /** Absent when the file already has this track's gates and milestones. */
  milestones?: FileText;
}

/** SpecDojo's YAML reader takes a bare `010` or `2026-01-05` for a number or a date. */
const AS_SPECDOJO_READS = { compat: 'yaml-1.1' };
const UNFOLDED = { lineWidth: 0 };

/** The tracks that are missing, or older than their strategies, by name. */
export function staleTracks(scheduleDir: string): StaleTrack[] {
  return strategyPaths(scheduleDir).flatMap((strategyFile) => {
    const built = statSync(trackPathOf(scheduleDir, strategyFile), { throwIfNoEntry: false });
    if (built && built.mtimeMs >= statSync(strategyFile).mtimeMs) return [];
    return { track: trackNameOf(strategyFile), strategyFile, reason: built ? 'outdated' : 'missing' };
  });
}

/** The files that a track's strategy comes to. Nothing is written. */
export function buildTrack({ id, root, scheduleDir }: Layout, track: string): BuiltTrack {
  const paths = strategyPaths(scheduleDir);
  const path = paths.find((candidate) => trackNameOf(candidate) === track);
  if (!path)
    throw new TasukiError('not_found', `no strategy for track "${track}"`, {
      hint: suggest(track, paths.map(trackNameOf)),
    });

  const strategy = readStrategy(path);
  const catalog = strategy.value.scope.catalogs.flatMap((entry) =>
    readCatalog(join(root, entry.path)).map((deliverable) => ({ ...deliverable, catalogId: entry.id })),
  );
  const { tasks, milestones } = expandStrategy(strategy, catalog);
  const projectId = id ?? strategy.value.id?.split(':')[0] ?? '';
  const content = {
    ...headOf('track', `sch-track-${track}`, projectId, strategy.value),
    track: strategy.value.track,
    settings: strategy.value.settings,
    tasks,
  };
  const milestonesPath =
    filesBelow(scheduleDir, /^sch-milestones\.ya?ml$/)[0] ?? join(scheduleDir, 'sch-milestones.yaml');
  const milestonesText = withMilestones(
    milestonesPath,
    headOf('milestones', 'sch-milestones', projectId, strategy.value),
    milestones,
  );
  return {
    tasks: tasks.length,
    track: {
      path: trackPathOf(scheduleDir, path),
      text: new Document(content, AS_SPECDOJO_READS).toString(UNFOLDED),
    },
    milestones: milestonesText === undefined ? undefined : { path: milestonesPath, text: milestonesText },
  };
}

function trackPathOf(scheduleDir: string, strategyFile: string): string {
  const track = trackNameOf(strategyFile);
  const existing = filesBelow(scheduleDir, /^sch-track-.+\.ya?ml$/).find(
    (file) => trackNameOf(file) === track,
  );
  return existing ?? join(dirname(strategyFile), basename(strategyFile).replace('strategy', 'track'));
}

function headOf(kind: string, name: string, projectId: string, { status, rulebook }: StrategyData): object {
  return {
    kind,
    id: `${projectId}:${name}`,
    type: 'project',
    status,
    title: name,
    rulebook,
    version: 1,
    project_id: projectId,
  };
}

/** The shared file with this track's entries put in, and all else kept. `undefined` if it has them. */
function withMilestones(path: string, head: object, milestones: Expansion['milestones']): string | undefined {
  const exists = existsSync(path);
  const schema = z.object({ milestones: z.array(z.looseObject({ id: z.string() })).default([]) });
  const present = exists ? readData(path, schema).value.milestones : [];
  const changed = milestones.filter((entry) => {
    const written: unknown = JSON.parse(JSON.stringify(entry));
    return !present.some((other) => isDeepStrictEqual(other, written));
  });
  if (changed.length === 0) return undefined;

  const document = exists
    ? parseDocument(readTextFileSync(path, MAX_YAML_BYTES), AS_SPECDOJO_READS)
    : new Document({ ...head, settings: {} }, AS_SPECDOJO_READS);
  if (!isSeq(document.get('milestones'))) document.set('milestones', document.createNode([]));
  for (const entry of changed) {
    const index = present.findIndex(({ id }) => id === entry.id);
    if (index < 0) document.addIn(['milestones'], document.createNode(entry));
    else document.setIn(['milestones', index], document.createNode(entry));
  }
  return document.toString(UNFOLDED);
}
