import type { SandboxSettings } from '../sandbox.ts';
import type { AgentSpec } from '../agents.ts';
import type { Checkpoint } from '../checkpoint.ts';
import type { TaskSettings } from '../tasks.ts';
import type { Gate } from './gate.ts';
import type { Lander } from './lander.ts';
import type { RecordKeeper } from './record-keeper.ts';
import type { StepContext, TaskFolders, Wording } from './step-context.ts';

export interface PipelineSettings extends TaskSettings {
  /** Default: on, and no wider than it is by itself. */
  sandbox?: SandboxSettings | 'off';
  extensions?: PipelineExtensions;
  /** @internal Absent where the checks come from no file. */
  followChecks?: FollowChecks;
}

export type CheckLists = Pick<TaskSettings, 'checks' | 'fix'>;

/** Gives the lists with the edits that their file has had since the project was opened. */
export type FollowChecks = (given: CheckLists, options: EditOptions) => Promise<CheckLists>;

export interface EditOptions {
  /** Asked only when a file has changed. */
  mayAdopt: () => Promise<boolean>;
  /** How long to wait for a broken file to be mended, before its fault is thrown. */
  patienceMs: number;
}

/** What a project or a program adds to the pipeline, or puts in place of its defaults. */
export interface PipelineExtensions {
  /** They run after the built-in ones. */
  gates?: readonly Gate[];
  landers?: readonly Lander[];
  /** Nothing leaves the task's records to the built-in keepers. */
  openRecords?: (context: StepContext) => RecordKeeper | undefined;
  /** Finds a run that another runner began in the place of `blank`, a new checkpoint. Writes nothing. */
  findForeignRun?: (
    blank: Checkpoint,
    site: { checkout: string; env: NodeJS.ProcessEnv; settings: TaskSettings },
  ) => Checkpoint | undefined;
  layout?: TaskLayout;
  wording?: Wording;
}

/** Where tasks work, and how their programs learn of it. */
export interface TaskLayout {
  /** Names a task's branch, and its folder under `worktree.baseDir`. */
  placeOf(taskId: string): { branch: string; folder: string };
  /** Added to the environment of agents and commands. */
  environment(folders: TaskFolders): Record<string, string>;
  /** Gives an agent what it needs to work in the extra repositories. */
  equip(agent: AgentSpec, folders: TaskFolders): AgentSpec;
}
