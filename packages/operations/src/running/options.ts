import {
  permissionSchema,
  refuse,
  type CommandRunner,
  type ConnectWorkers,
  type EventListener,
  type PlacementChoice,
  type RunAgent,
} from '@tasuki/run-contracts';
import type { AgentPicks, Project, RunLimits, RunMode } from '@tasuki/run-options';
import type { RunLockHolder } from '@tasuki/schedule-runner';
import * as z from 'zod';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';

export interface WatchOptions {
  /** Stops the work, which can then be resumed. */
  signal?: AbortSignal;
  onEvent?: EventListener;
  /** Starts every command that the project or an agent has chosen. Default: `localCommands`. */
  commands?: CommandRunner;
}

/** What every operation that runs tasks, items or a job takes. */
export interface WorkOptions
  extends
    ProjectOptions,
    WatchOptions,
    PlacementChoice,
    Partial<RunLimits>,
    Pick<AgentPicks, 'reporter' | 'staged' | 'byMode' | 'model' | 'allow'> {
  /** The executor, in place of each task's own choice. */
  agent?: string;
  /** Tasks at work at once. Default: 1. */
  parallel?: number;
  /** Whether the checks must pass on the target before any agent is paid. Default: true. */
  checkBase?: boolean;
  /** Takes every call in place of the project's agents. */
  runAgent?: RunAgent;
  /** Reaches the workers of a run that is `on` them. Default: through `@tasuki/temporal-executor`. */
  connect?: ConnectWorkers;
  /** What to do while another run has the project. Default: `fail`, with a `ProjectBusyError`. */
  ifBusy?: 'fail' | 'wait';
  /** The name under which others see this run hold the project. */
  actor?: string;
  /** The run begins to wait for the one that has the project. */
  onWait?: (holder: RunLockHolder) => void;
  /** The run goes to workers though `on` did not ask for it, since this task was on them. */
  onFollowWorkers?: (taskId: string) => void;
  /** The run has its workers and its turn. */
  onStart?: (project: Project) => void;
}

export const WATCH_KEYS = { signal: true, onEvent: true, commands: true } as const;

const settingsSchema = z.object({
  agent: z.string().optional(),
  reporter: z.string().optional(),
  model: z.string().optional(),
  allow: z.array(permissionSchema).optional(),
  parallel: z.int().min(1).default(1),
  maxCostUsd: z.number().min(0).optional(),
  until: z.number().optional(),
  maxFailures: z.int().min(1).default(3),
  wait: z.boolean().default(true),
  checkBase: z.boolean().default(true),
  ifBusy: z.enum(['fail', 'wait']).optional(),
  on: z.enum(['local', 'temporal']).optional(),
});

export const RUN_KEYS = {
  ...PROJECT_KEYS,
  ...WATCH_KEYS,
  agent: true,
  reporter: true,
  staged: true,
  byMode: true,
  model: true,
  allow: true,
  parallel: true,
  maxCostUsd: true,
  until: true,
  maxFailures: true,
  wait: true,
  checkBase: true,
  on: true,
  queue: true,
  remote: true,
  runAgent: true,
  connect: true,
  ifBusy: true,
  actor: true,
  onWait: true,
  onFollowWorkers: true,
  onStart: true,
} as const;

/** Throws for a value that would leave the run without the limit that was meant. */
export function modeOf<Target>(target: Target, options: WorkOptions): RunMode<Target> {
  const parsed = parseOptions(settingsSchema, options);
  const { agent, reporter, model, allow, parallel, checkBase, maxCostUsd, until, maxFailures, wait } = parsed;
  const { staged = reporter !== undefined, byMode } = options;
  return {
    target,
    parallel,
    picks: { executor: agent, reporter, staged, byMode, model, allow },
    limits: { maxCostUsd, until, maxFailures, wait },
    checkBase,
  };
}

/** Throws `invalid_input` for a value that the schema refuses. Keys that it lacks are left out. */
export function parseOptions<Parsed>(schema: z.ZodType<Parsed>, options: object): Parsed {
  const parsed = schema.safeParse(options);
  return parsed.success ? parsed.data : refuse(`invalid options: ${z.prettifyError(parsed.error)}`);
}
