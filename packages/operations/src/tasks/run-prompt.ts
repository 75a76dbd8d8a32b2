import { defineOneOffTask, type Project, type RunMode } from '@tasuki/run-options';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { Board, previewSchedule, type SchedulePreview, type ScheduleReport } from '@tasuki/schedule-runner';
import { modeOf, RUN_KEYS, type WorkOptions } from '../running/options.ts';
import { wherePlaced } from '../running/placement.ts';
import { runBoard } from './run-board.ts';

export interface RunPromptOptions extends WorkOptions {
  /** The commit's subject. Default: the prompt's first line. */
  title?: string;
  /** The files, folders or globs that the task may change. */
  paths?: string[];
  /** With `optional`, the task is done even if it changes nothing. */
  changes?: 'required' | 'optional';
  /** What must be true when it is done. */
  accept?: string[];
  /** Its own reviewer, by name or with settings, or `false` for none. Default: the config's. */
  review?: string | boolean | { agent?: string; model?: string; rounds?: number };
  /** How many executors do it side by side. Default: 1. */
  attempts?: number;
}

const KEYS = {
  ...RUN_KEYS,
  title: true,
  paths: true,
  changes: true,
  accept: true,
  review: true,
  attempts: true,
} as const;

/** Runs a one-off task. It waits for no other run: the two share the merge queue. */
export async function runPrompt(prompt: string, options: RunPromptOptions = {}): Promise<ScheduleReport> {
  refuseUnknownOptions('runPrompt', options, KEYS);
  return wherePlaced({ oneOff: true }, options, async (project) => {
    const { board, mode, save } = await define(project, prompt, options);
    options.onStart?.(board.project);
    return runBoard(board, mode, options, { beforeClaim: save });
  });
}

/** What `runPrompt` would do. */
export async function previewPrompt(
  prompt: string,
  options: RunPromptOptions = {},
): Promise<SchedulePreview> {
  refuseUnknownOptions('previewPrompt', options, KEYS);
  return wherePlaced({ oneOff: true, dryRun: true }, options, async (project) => {
    const { board, mode } = await define(project, prompt, options);
    return previewSchedule(board, mode);
  });
}

async function define(
  project: Project,
  prompt: string,
  options: RunPromptOptions,
): Promise<{ board: Board; mode: RunMode; save: () => Promise<void> }> {
  const { title, paths, changes, accept, review, attempts, agent, model, reporter } = options;
  const allow = options.allow && [...options.allow];
  const { node, save } = defineOneOffTask(project, {
    prompt,
    title,
    paths,
    changes,
    accept,
    review,
    attempts,
    agent,
    model,
    allow,
    reporter,
  });
  const mode = modeOf({ kind: 'task', id: node.id, restart: false } as const, options);
  return { board: await Board.openWith(project, { nodes: [node], areNew: true }), mode, save };
}
