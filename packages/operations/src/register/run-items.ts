import {
  previewRegister,
  Register,
  runRegister,
  type ItemResult,
  type PlannedItem,
  type RegisterReport,
} from '@tasuki/register-runner';
import { refuse } from '@tasuki/run-contracts';
import type { RegisterTarget, RunMode } from '@tasuki/run-options';
import { refuseUnknownOptions } from '@tasuki/run-system';
import * as z from 'zod';
import { projectFor } from '../project/project-for.ts';
import { inTurn } from '../running/in-turn.ts';
import { modeOf, parseOptions, RUN_KEYS, type WorkOptions } from '../running/options.ts';
import { wherePlaced } from '../running/placement.ts';
import { withRunnerOptions } from '../running/runner-options.ts';

/** `{ ids }`, in order, or a filter. */
export type ItemSelection = RegisterTarget['items'];

/** By default the items start anew, where the project runs its items, and the first failure stops the rest. */
export interface RunItemsOptions extends WorkOptions, Partial<Omit<RegisterTarget, 'kind' | 'items'>> {}

const KEYS = {
  ...RUN_KEYS,
  worktree: true,
  commit: true,
  onFailure: true,
  start: true,
  resumeFrom: true,
  join: true,
} as const;

const targetSchema = z.object({
  worktree: z.boolean().optional(),
  commit: z.boolean().default(false),
  onFailure: z.enum(['stop', 'continue']).default('stop'),
  start: z.enum(['new', 'resume', 'restart']).default('new'),
  resumeFrom: z.literal('executor').optional(),
  join: z.boolean().default(false),
});

/** Runs items of the register. Rejects, before any has started, if one of them could never run. */
export async function runItems(items: ItemSelection, options: RunItemsOptions = {}): Promise<RegisterReport> {
  const mode = await modeFor(items, options);
  return inTurn(mode.target, options, (project) =>
    withRunnerOptions(project, options, (shared) => runRegister(new Register(project), mode, shared)),
  );
}

/** What `runItems` would do. An item that would not run is given with its result. */
export async function previewItems(
  items: ItemSelection,
  options: RunItemsOptions = {},
): Promise<(PlannedItem | ItemResult)[]> {
  const mode = await modeFor(items, options);
  return wherePlaced({ target: mode.target, dryRun: true }, options, (project) =>
    previewRegister(new Register(project), mode),
  );
}

async function modeFor(items: ItemSelection, options: RunItemsOptions): Promise<RunMode<RegisterTarget>> {
  refuseUnknownOptions('runItems', options, KEYS);
  refuseUnknownOptions<object>('The selection of items', items, {
    ids: true,
    types: true,
    priorities: true,
    statuses: true,
    limit: true,
  });
  const target = parseOptions(targetSchema, options);
  const worktree = target.worktree ?? (await projectFor(options, { dryRun: true })).runs.registerInWorktree;
  const mode = modeOf({ kind: 'register' as const, items, ...target, worktree }, options);
  if (!worktree && (mode.parallel > 1 || target.join || target.start !== 'new'))
    refuse('parallel, join and start need worktree, since items in place share one checkout.');
  return mode;
}
