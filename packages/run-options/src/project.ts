import type { AgentSpec, Permission, PipelineSettings, Prices, TimedCommand } from '@tasuki/run-contracts';
import type { ScheduleSettings } from './schedule.ts';

export interface RosterAgent {
  spec: AgentSpec;
  allow: readonly Permission[];
  /** Names of the agents that take over when this one is at a limit. */
  fallback: readonly string[];
}

/** A project as plain settings. Nothing that reads it asks where they came from. */
export interface Project {
  /** The folder that Tasuki was started in. */
  cwd: string;
  /** The top of the checkout that holds `cwd`. */
  checkout: string;
  /** Run data, in the main checkout. */
  runsDir: string;
  /** Folders that may hold `.tasuki/` and `.claude/`, nearest first, the user's home last. */
  searchRoots: readonly string[];
  /** The environment for everything that the project starts. */
  env: NodeJS.ProcessEnv;
  /** The declared agents. The first is the default. */
  roster: readonly RosterAgent[];
  reporter?: string;
  prices: Prices;
  pipeline: PipelineSettings;
  schedule: ScheduleSettings;
  notify?: TimedCommand;
}
