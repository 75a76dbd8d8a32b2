import { join } from 'node:path';
import { findLandedTasks, type LandedTask } from '@tasuki/pipeline-runner';
import { TasukiError, type ScheduleEvent, type TaskState } from '@tasuki/run-contracts';
import { suggest, type Project, type ScheduleNode, type Strategy } from '@tasuki/run-options';
import { ScheduleEventLog, taskKey, type NewScheduleEvent } from '@tasuki/run-store';
import { makeIgnoredFolder, waitForLock } from '@tasuki/run-system';
import pLimit from 'p-limit';
import { timeGraph, type Timing } from './critical-path.ts';
import { foldEvents, UNTOUCHED, type TaskRecord } from './fold.ts';
import { buildGraph, type Graph } from './graph.ts';

export type TaskNode = ScheduleNode & Required<Pick<ScheduleNode, 'task'>>;

/** The task graph with each task's state, from its events and from what has landed in git. */
export class Board {
  readonly project: Project;
  readonly graph: Graph;
  readonly tasks: readonly TaskNode[];
  readonly timings: ReadonlyMap<string, Timing>;
  readonly #log: ScheduleEventLog;
  readonly #landed: Map<string, LandedTask>;
  readonly #oneWriter = pLimit(1);
  #records = new Map<string, TaskRecord>();

  /** Writes nothing. `nodes` stands in for the project's own schedule. */
  static async open(project: Project, nodes?: readonly ScheduleNode[]): Promise<Board> {
    const graph = buildGraph(nodes ?? (await project.schedule.readNodes()));
    return new Board(project, graph, await findLandedTasks(project.checkout, project.env));
  }

  private constructor(project: Project, graph: Graph, landed: Map<string, LandedTask>) {
    this.project = project;
    this.graph = graph;
    this.tasks = [...graph.nodes.values()].filter((node): node is TaskNode => node.task !== undefined);
    this.timings = timeGraph(graph);
    this.#log = new ScheduleEventLog(project.schedule.eventsDir);
    this.#landed = landed;
    this.refresh();
  }

  /** Takes in the events that other processes have written. */
  refresh(): void {
    this.#records = foldEvents(this.#log.read());
  }

  find(id: string): TaskNode {
    const node = this.tasks.find((task) => task.id === id);
    if (node) return node;
    throw new TasukiError('not_found', `unknown task "${id}"`, {
      hint: suggest(
        id,
        this.tasks.map((task) => task.id),
      ),
    });
  }

  recordOf(id: string): TaskRecord {
    return this.#records.get(id) ?? UNTOUCHED;
  }

  /** Git is believed where the events are silent, as in a fresh clone. */
  stateOf(id: string): TaskState {
    const { state } = this.recordOf(id);
    return state === 'todo' && this.landingOf(id) ? 'done' : state;
  }

  landingOf(id: string): LandedTask | undefined {
    const landed = this.#landed.get(id);
    return landed && !this.recordOf(id).reopened.includes(landed.commit) ? landed : undefined;
  }

  noteLanding(id: string, landed: LandedTask): void {
    this.#landed.set(id, landed);
  }

  /** The ids that no task has to wait for. `assumed` are taken as done. */
  met(assumed: ReadonlySet<string> = new Set()): Set<string> {
    const met = new Set<string>();
    for (const { id, needs, task } of this.graph.sorted) {
      if (task ? assumed.has(id) || this.stateOf(id) === 'done' : needs.every((need) => met.has(need)))
        met.add(id);
    }
    return met;
  }

  ready(strategy: Strategy, assumedDone?: ReadonlySet<string>): TaskNode[] {
    const met = this.met(assumedDone);
    const ready = this.tasks.filter(
      ({ id, needs }) => !met.has(id) && this.stateOf(id) === 'todo' && needs.every((need) => met.has(need)),
    );
    const compare = (key: 'slack' | 'es', a: TaskNode, b: TaskNode): number =>
      (this.timings.get(a.id)?.[key] ?? 0) - (this.timings.get(b.id)?.[key] ?? 0);
    return strategy === 'fifo' ? ready : ready.sort((a, b) => compare('slack', a, b) || compare('es', a, b));
  }

  /** Held by the process that is running the task, so that a dead runner's task can be told. */
  runnerLockOf(id: string): string {
    return join(this.project.schedule.locksDir, 'running', taskKey(id));
  }

  /** `decide` sees the latest state, and no other process can write before its events are in. */
  write(decide: () => NewScheduleEvent[]): Promise<ScheduleEvent[]> {
    return this.#oneWriter(async () => {
      const { runsDir, schedule } = this.project;
      makeIgnoredFolder(runsDir);
      const lock = await waitForLock(join(schedule.locksDir, 'scheduler.lock'), { actor: 'scheduler' });
      try {
        this.refresh();
        const written: ScheduleEvent[] = [];
        for (const event of decide()) written.push(await this.#log.append(event));
        foldEvents(written, this.#records);
        return written;
      } finally {
        lock?.release();
      }
    });
  }
}
