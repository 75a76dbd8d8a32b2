import {
  findWorkflowRun,
  listItems,
  openProject,
  readTaskGraph,
  runsDirAt,
  type GraphNode,
  type Place,
} from '@tasuki/operations';
import type { RegisterListing } from '@tasuki/register-runner';
import type { CommandRunner, ConnectWorkers, EventListener } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { ServerJobs } from './actions/server-jobs.ts';
import { FollowedRun } from './views/followed-run.ts';
import { sharedInspections, type Inspect } from './views/inspections.ts';
import { Readings } from './views/readings.ts';

export interface ServedProjectOptions {
  /** Any folder of the project. */
  cwd: string;
  /** For git, and for the agents and checks that the page's buttons start. */
  env: NodeJS.ProcessEnv;
  /** For resuming a run that is on workers. Default: through `@tasuki/temporal-executor`. */
  connect?: ConnectWorkers;
  /** Starts the agents, checks and other commands of those runs. Default: `localCommands`. */
  commands?: CommandRunner;
  /** Wraps each run that is started from the page, to see its events. */
  watch?: <T>(project: Project, run: (onEvent: EventListener) => Promise<T>) => Promise<T>;
}

const MOST_FOLLOWED = 8;

/** The project that a server shows. Its settings are read anew as needed, since people edit them. */
export class ServedProject {
  readonly place: Required<Place>;
  readonly runsDir: string;
  readonly connect: ConnectWorkers | undefined;
  readonly commands: CommandRunner | undefined;
  readonly inspect: Inspect;
  readonly jobs = new ServerJobs();
  readonly readings = new Readings();
  readonly #watch: ServedProjectOptions['watch'];
  /** The one that was asked for longest ago comes first. */
  readonly #followed = new Map<string, FollowedRun>();

  constructor({ cwd, env, connect, commands, watch }: ServedProjectOptions) {
    this.place = { cwd, env };
    this.runsDir = runsDirAt({ cwd });
    this.connect = connect;
    this.commands = commands;
    this.#watch = watch;
    this.inspect = sharedInspections(cwd, this.readings);
  }

  readonly graph: () => Promise<GraphNode[]> = this.readings.of(() => readTaskGraph(this.place));

  readonly register: () => Promise<RegisterListing> = this.readings.of(async () => {
    const { items, problems } = await listItems({ ...this.place, optional: true });
    return { items, problems };
  });

  /** Lets whoever started the server see the events of `run`. */
  async watch<T>(run: (onEvent: EventListener) => Promise<T>): Promise<T> {
    const { cwd, env } = this.place;
    return this.#watch ? this.#watch(await openProject(cwd, env), run) : run(() => {});
  }

  /** Throws `not_found`. */
  follow(runId: string): FollowedRun {
    const folder = findWorkflowRun(runId, this.place);
    const run = this.#followed.get(runId) ?? new FollowedRun(folder, this.inspect);
    this.#followed.delete(runId);
    this.#followed.set(runId, run);
    for (const oldest of [...this.#followed.keys()].slice(0, -MOST_FOLLOWED)) this.#followed.delete(oldest);
    return run;
  }
}
