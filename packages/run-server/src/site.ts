import { Register, type RegisterListing } from '@tasuki/register-runner';
import type { ConnectWorkers, EventListener, Workers } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import type { Project } from '@tasuki/run-options';
import { runsDirOf } from '@tasuki/run-options/internal';
import { findRun } from '@tasuki/workflow-runner/internal';
import { ServerJobs } from './errands.ts';
import { FollowedRun } from './followed-run.ts';
import { sharedInspections, type Inspect } from './inspections.ts';
import { Readings } from './readings.ts';
import { readTasks, type Tasks } from './task-rows.ts';

export interface SiteOptions {
  /** Any folder of the project. */
  cwd: string;
  /** For git, and for the agents and checks that the page's buttons start. */
  env: NodeJS.ProcessEnv;
  /** For resuming a run that is on workers. */
  connect?: ConnectWorkers;
  /** Wraps each run that is started from the page, to see its events. */
  watch?: <T>(project: Project, run: (onEvent: EventListener) => Promise<T>) => Promise<T>;
}

const MOST_FOLLOWED = 8;

/** The project that a server shows. Its settings are read anew as needed, since people edit them. */
export class Site {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly runsDir: string;
  readonly connect: ConnectWorkers | undefined;
  readonly watch: NonNullable<SiteOptions['watch']>;
  readonly inspect: Inspect;
  readonly errands = new ServerJobs();
  readonly readings = new Readings();
  /** The one that was asked for longest ago comes first. */
  readonly #followed = new Map<string, FollowedRun>();

  constructor({ cwd, env, connect, watch = (_, run) => run(() => {}) }: SiteOptions) {
    this.cwd = cwd;
    this.env = env;
    this.runsDir = runsDirOf(cwd);
    this.connect = connect;
    this.watch = watch;
    this.inspect = sharedInspections(cwd, this.readings);
  }

  readonly tasks: () => Promise<Tasks> = this.readings.of(async () => readTasks(await this.readProject()));

  readonly register: () => Promise<RegisterListing> = this.readings.of(async () => {
    const project = await this.readProject();
    return project.register ? new Register(project).list() : { items: [], problems: [] };
  });

  readProject(workers?: Workers): Promise<Project> {
    return openProject(this.cwd, this.env, { workers });
  }

  /** Throws `not_found`. */
  follow(runId: string): FollowedRun {
    const folder = findRun(runId, this);
    const run = this.#followed.get(runId) ?? new FollowedRun(folder, this.inspect);
    this.#followed.delete(runId);
    this.#followed.set(runId, run);
    for (const oldest of [...this.#followed.keys()].slice(0, -MOST_FOLLOWED)) this.#followed.delete(oldest);
    return run;
  }
}
