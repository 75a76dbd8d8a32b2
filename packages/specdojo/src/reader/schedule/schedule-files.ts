import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as z from 'zod';
import { listOf, numeric, text, type YamlCache, type YamlFile } from '@tasuki/run-options/yaml';
import { filesBelow, invalid, readCached, readData } from '../files.ts';
import { strategySchema, type StrategyFile } from './strategy.ts';

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'] as const;
const DAY_MS = 24 * 60 * 60 * 1000;

const nodeFields = {
  name: text,
  depends_on: listOf(text).default([]),
  owner: text.optional(),
  tags: listOf(text).optional(),
};

const taskSchema = z
  .object({
    id: text.optional(),
    local_id: text.optional(),
    target_local_ids: listOf(text).optional(),
    phase_suffix: text.optional(),
    phase_set: text.optional(),
    phase_id: text.optional(),
    cycle: numeric(z.int().min(1)).optional(),
    iteration: numeric(z.int().min(1)).optional(),
    ...nodeFields,
    duration_days: numeric(z.number().min(0)),
    description: z.string().optional(),
  })
  .refine((task) => task.id ?? task.local_id, 'needs an id or a local_id');
export type TrackTask = z.infer<typeof taskSchema>;

const calendarSchema = z.object({
  workdays: z.array(z.enum(WEEKDAYS)).optional(),
  holidays: z.array(z.iso.date()).optional(),
});

const graphSchema = z.object({
  kind: z.enum(['track', 'milestones', 'defaults']).optional(),
  track: text.optional(),
  calendar: calendarSchema.optional(),
  settings: z
    .object({ start_date: z.iso.date().optional(), default_start_date: z.iso.date().optional() })
    .prefault({}),
  tasks: z.array(taskSchema).optional(),
  milestones: z.array(z.object({ id: text, ...nodeFields })).optional(),
});
export type GraphFile = YamlFile<z.infer<typeof graphSchema>> & { file: string };

export interface ScheduleFiles {
  strategies: StrategyFile[];
  /** Tracks, milestones and defaults. */
  graphs: GraphFile[];
}

/** Refuses a file with a fault, where SpecDojo passes over it and then finds nothing to do. */
export function readScheduleFiles(scheduleDir: string, cache: YamlCache): ScheduleFiles {
  if (!existsSync(scheduleDir))
    invalid(
      'no such folder',
      { file: scheduleDir },
      'Check schedule_path in .specdojo/specdojo.config.json.',
    );
  const graphs = filesBelow(scheduleDir, /^sch-(track-.*|milestones.*|defaults)\.ya?ml$/);
  const others = filesBelow(scheduleDir, /^sch-(?!strategy-|track-|milestones|defaults\.).*\.ya?ml$/).filter(
    holdsNodes,
  );
  return {
    strategies: strategyPaths(scheduleDir).map((file) => readStrategy(file, cache)),
    graphs: [...graphs, ...others].map((file) => readGraph(file, cache)),
  };
}

export function strategyPaths(scheduleDir: string): string[] {
  return filesBelow(scheduleDir, /^sch-strategy-.+\.ya?ml$/);
}

export function readStrategy(file: string, cache?: YamlCache): StrategyFile {
  return { file, ...readCached(file, 'strategy', strategySchema, cache) };
}

/** `launch`, for `sch-strategy-launch.yaml` and for `sch-track-launch.yaml`. */
export function trackNameOf(file: string): string {
  return basename(file).replace(/^sch-(strategy-|track-)?|\.ya?ml$/g, '');
}

export function projectStartOf({ graphs }: ScheduleFiles): string | undefined {
  const [earliest] = graphs.flatMap(({ value }) => value.settings.start_date ?? []).toSorted();
  return earliest ?? graphs.map(({ value }) => value.settings.default_start_date).find(Boolean);
}

/** Working days from the project's start to the start of this file's tasks. */
export function startOffsetOf(files: ScheduleFiles, { value }: GraphFile): number {
  const shared = files.graphs.find(({ file }) => trackNameOf(file) === 'defaults')?.value.calendar;
  const { workdays = WEEKDAYS.slice(1, 6), holidays = [] } = { ...shared, ...value.calendar };
  const end = Date.parse(value.settings.start_date ?? '');
  let offset = 0;
  for (let time = Date.parse(projectStartOf(files) ?? ''); time < end; time += DAY_MS) {
    const day = new Date(time);
    const worked = workdays.some((name) => name === WEEKDAYS[day.getUTCDay()]);
    if (worked && !holidays.includes(day.toISOString().slice(0, 10))) offset++;
  }
  return offset;
}

/** Later revisions keep other kinds of `sch-*` file here too. */
function holdsNodes(file: string): boolean {
  const { kind = 'track' } = readData(file, z.object({ kind: text.optional() })).value;
  return kind === 'track' || kind === 'milestones';
}

function readGraph(file: string, cache: YamlCache): GraphFile {
  const graph = { file, ...readCached(file, 'graph', graphSchema, cache) };
  const { kind, tasks, milestones } = graph.value;
  if (!kind && !tasks && !milestones && basename(file).startsWith('sch-track-'))
    invalid('this track has no tasks', { file }, 'Write it again with "tasuki schedule build --force".');
  return graph;
}
