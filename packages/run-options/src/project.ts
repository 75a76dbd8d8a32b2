import type {
  AgentSpec,
  Permission,
  PipelineSettings,
  Prices,
  TimedCommand,
  Workers,
} from '@tasuki/run-contracts';
import type { ScheduleSettings } from './schedule.ts';
import type { AgentSelector } from './staffing.ts';

export interface RosterAgent {
  spec: AgentSpec;
  allow: readonly Permission[];
  /** Names of the agents that take over when this one is at a limit. */
  fallback: readonly string[];
}

/** Whose words, streams and exit codes the commands use. */
export type Voice = 'tasuki' | 'specdojo';

/** Where plans, results and evidence go, and how they are written. */
export interface RecordSettings {
  /** Holds `exec/plans`, `exec/results`, `exec/evidence` and `jobs/runs`. */
  executionDir: string;
  /** Whether those files belong in git. If not, the folder is ignored. */
  tracked: boolean;
  /** Of headings and table columns. */
  language: 'en' | 'ja';
  /** The key that holds a document's metadata in its frontmatter. */
  frontmatterKey: string;
  /** The project's own `<name>-template.md` files. It need not exist. */
  templatesDir: string;
  /** Turns a plan's `[[id]]` references into paths that an agent can open. */
  expandReferences?: (plan: string) => string;
}

export interface RunSettings {
  /** Whether register items run in worktrees when no flag says. */
  registerInWorktree: boolean;
  /** The most runs at once: the first, and those that `--join` it. */
  maxConcurrent: number;
}

/** What the command line says about the project. Paths are relative to the working folder. */
export interface ProjectChoice {
  project?: string;
  execDefaults?: string;
  worktreeBase?: string;
  /** @internal Lets reading a large schedule leave a cache under `runsDir`, for later commands. */
  writesCache?: boolean;
  workers?: Workers;
}

/** Opens the project that holds `folder`. `openProject` of `@tasuki/operations` opens any kind. */
export type OpenProject = (
  folder: string,
  env?: NodeJS.ProcessEnv,
  choice?: ProjectChoice,
) => Promise<Project>;

/** A project as plain settings. Nothing that reads it asks where they came from. */
export interface Project {
  /** Qualifies document ids, as in `shop:faq`. */
  id?: string;
  /** The folder that the project's own paths are relative to. */
  root: string;
  /** The folder that Tasuki was started in. */
  cwd: string;
  /** The top of the checkout that holds `cwd`. */
  checkout: string;
  /** Run data, in the main checkout. */
  runsDir: string;
  /** @internal Folders that may hold `.tasuki/` and `.claude/`, nearest first, the user's home last. */
  searchRoots: readonly string[];
  /** The environment for everything that the project starts. */
  env: NodeJS.ProcessEnv;
  /** The declared agents. The first is the default. */
  roster: readonly RosterAgent[];
  reporter?: string;
  /** Present when agents and checks run on other machines. */
  workers?: Workers;
  /** @internal */
  agentSelector: AgentSelector;
  prices: Prices;
  pipeline: PipelineSettings;
  /** @internal */
  schedule: ScheduleSettings;
  /** @internal */
  records: RecordSettings;
  /** @internal */
  runs: RunSettings;
  /** @internal Absent when the project has no register. Its dates are shown in `timeZone`, an IANA name. */
  register?: { dir: string; timeZone: string; resumesFailedExecutor: boolean };
  /** @internal Absent when the project has no jobs. */
  jobsDir?: string;
  /** @internal The flags that choose this project again, for an `exec run` or `exec resume` that is printed. */
  choiceFlags: readonly string[];
  /** @internal */
  voice: Voice;
  /** @internal Takes one-off tasks, where they must stay out of events that another program reads. */
  oneOffs?: Project;
  notify?: TimedCommand;
}
