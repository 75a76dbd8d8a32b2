import { basename } from 'node:path';
import type { ScheduleEvent, SourceLocation } from '@tasuki/run-contracts';
import {
  startOffsetOf,
  trackNameOf,
  type GraphFile,
  type ScheduleFiles,
  type TrackTask,
} from './schedule-files.ts';
import {
  phaseOf,
  settingsOf,
  stepsOf,
  taskIdOf,
  type Completion,
  type PhaseSettings,
  type StrategyFile,
} from './strategy.ts';

/** What a track and its strategy say of a task, under SpecDojo's own names. */
export type TaskFacts = Omit<TrackTask, 'depends_on' | 'duration_days' | 'tags'> &
  PhaseSettings & { id: string };

export interface ScheduleEntry extends Pick<
  TrackTask,
  'name' | 'owner' | 'depends_on' | 'duration_days' | 'tags'
> {
  id: string;
  kind: 'task' | 'milestone' | 'gate';
  schedule_file: string;
  location: SourceLocation;
  startOffset: number;
  facts?: TaskFacts;
  /** For work that was done before the schedule began. */
  completion?: ScheduleEvent;
}

/** Every task, gate and milestone, by id. */
export function entriesOf(files: ScheduleFiles): ScheduleEntry[] {
  return files.graphs
    .flatMap((graph) => [...tasksOf(files, graph), ...milestonesOf(graph)])
    .sort((a, b) => a.id.localeCompare(b.id, 'en'));
}

function tasksOf(files: ScheduleFiles, graph: GraphFile): ScheduleEntry[] {
  const { track = trackNameOf(graph.file), tasks = [] } = graph.value;
  const strategy = files.strategies.find(({ value }) => value.track === track);
  const startOffset = startOffsetOf(files, graph);
  return tasks.map(({ depends_on, duration_days, tags, ...written }, index) => {
    const task = written.target_local_ids ? written : { ...nameIn(written.id, track), ...written };
    const id = task.id ?? taskIdOf(track, task);
    const phase = strategy && phaseOf(strategy.value, task);
    const facts: TaskFacts = {
      ...task,
      id,
      phase_set: task.phase_set ?? phase?.set,
      phase_id: task.phase_id ?? phase?.id,
      description: task.description ?? phase?.description,
      ...settingsOf(phase),
    };
    return {
      id,
      name: task.name,
      owner: task.owner,
      kind: 'task',
      duration_days,
      depends_on,
      tags,
      schedule_file: basename(graph.file),
      location: graph.locate(['tasks', index]),
      startOffset,
      facts,
      completion: strategy && completionOf(strategy, facts),
    };
  });
}

function milestonesOf({ file, value, locate }: GraphFile): ScheduleEntry[] {
  return (value.milestones ?? []).map((milestone, index) => ({
    ...milestone,
    kind: milestone.id.startsWith('G-') ? 'gate' : 'milestone',
    duration_days: 0,
    schedule_file: basename(file),
    location: locate(['milestones', index]),
    startOffset: 0,
  }));
}

/** What an id that was written out in full says of its task. */
export function nameIn(id: string | undefined, track: string): Pick<TrackTask, 'local_id' | 'phase_suffix'> {
  const prefix = `${taskIdOf(track, {})}-`;
  const [, local_id, phase_suffix] =
    (id?.startsWith(prefix) && /^(.+)-(\d{3})(?:-C\d+)?(?:-I\d+)?$/.exec(id.slice(prefix.length))) || [];
  return { local_id, phase_suffix };
}

function completionOf(strategy: StrategyFile, { id, local_id }: TaskFacts): ScheduleEvent | undefined {
  const done = strategy.value.initial_state.completed_deliverables.find(
    (entry) => entry.local_id === local_id,
  );
  if (!done || !covers(strategy, done, id)) return undefined;
  return {
    v: 1,
    ts: `${done.completed_on}T00:00:00Z`,
    type: 'complete',
    task_id: id,
    by: done.by,
    msg: done.note ?? 'initial state',
    meta: { initial_state: true },
  };
}

function covers(
  strategy: StrategyFile,
  { local_id, completed_through: through }: Completion,
  id: string,
): boolean {
  if (!through) return true;
  const steps = stepsOf(strategy, local_id);
  const last = steps.findIndex(
    ({ set, phase, cycle = 1, iteration = 1 }) =>
      phase.id === through.phase &&
      set === (through.phase_set ?? set) &&
      cycle === (through.cycle ?? cycle) &&
      iteration === (through.iteration ?? iteration),
  );
  return steps.slice(0, last + 1).some((step) => step.id === id);
}
