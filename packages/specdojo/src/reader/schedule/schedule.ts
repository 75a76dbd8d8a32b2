import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import {
  followEdits,
  suggest,
  type Project,
  type ScheduleNode,
  type ScheduleSettings,
} from '@tasuki/run-options';
import type { YamlCache } from '@tasuki/run-options/yaml';
import { GeneratedFiles } from '../../cycle/generated-files.ts';
import type { Layout } from '../config.ts';
import { filesBelow } from '../files.ts';
import { Library } from '../plans/library.ts';
import { entriesOf, type ScheduleEntry } from './schedule-entries.ts';
import { projectStartOf, readScheduleFiles } from './schedule-files.ts';
import { renderViews, type ViewSource } from './views.ts';
import { workOn } from '../plans/work.ts';

/** `project` is asked for only when tasks are read, by when it exists. */
export function scheduleSettings(layout: Layout, cache: YamlCache, project: () => Project): ScheduleSettings {
  let lastRead: ViewSource = { layout, entries: [], startDate: undefined };
  const settings: ScheduleSettings = {
    readNodes: async () => {
      const files = readScheduleFiles(layout.scheduleDir, cache);
      const catalogs = files.strategies.flatMap(({ value }) => value.scope.catalogs.map(({ path }) => path));
      lastRead = { layout, entries: entriesOf(files), startDate: projectStartOf(files) };
      const library = (): Library => new Library(layout, catalogs, cache);
      return lastRead.entries.map((entry) => nodeOf(project(), entry, library));
    },
    followEdits: () =>
      followEdits(
        () => filesBelow(layout.scheduleDir, /^sch-.*\.ya?ml$/),
        () => settings.readNodes(),
      ),
    eventsDir: join(layout.executionDir, 'exec', 'events'),
    generatedDir: join(layout.executionDir, 'generated'),
    locksDir: locksDirOf(layout.executionDir),
    ignoresEarlierBlocks: true,
    manualInPlace: true,
    skipWithoutAgent: true,
    eventsInGit: true,
    keepsOneOffsApart: true,
    liveViews: true,
    emptyHint: 'Make a track with "tasuki schedule build".',
    upkeep: new GeneratedFiles(layout),
    deliverable: (localId, stem) => {
      const library = new Library(layout, [], cache);
      const known = library.deliverables.map(({ local_id }) => local_id);
      if (!known.includes(localId))
        throw new TasukiError('not_found', `unknown deliverable "${localId}"`, {
          hint: suggest(localId, known),
        });
      const facts = { id: localId, local_id: localId, name: `Write or improve ${localId}` };
      return workOn(project(), facts, () => library, { stem, stagesOptional: true });
    },
    renderViews: (snapshot) => renderViews(lastRead, snapshot),
  };
  return settings;
}

function nodeOf(project: Project, entry: ScheduleEntry, library: () => Library): ScheduleNode {
  const { id, name, owner, location, facts } = entry;
  return {
    id,
    title: name,
    needs: entry.depends_on,
    duration: entry.duration_days,
    earliestStart: entry.startOffset,
    owner,
    firstEvent: entry.completion,
    location,
    task: facts && workOn(project, facts, library, { stem: id }),
  };
}

export function locksDirOf(executionDir: string): string {
  return join(executionDir, 'exec', '.locks');
}
