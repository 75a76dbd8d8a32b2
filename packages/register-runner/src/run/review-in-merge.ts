import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { TaskRunOptions } from '@tasuki/pipeline-runner';
import { listDirtyPaths, mergeTexts } from '@tasuki/repo-integration';
import type { Project } from '@tasuki/run-options';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import type { Lock } from '@tasuki/run-system';
import { planMove } from '../records/plan-move.ts';
import { readRecord, readRegister, type TextFile } from '../records/read-register.ts';
import { renderViews } from '../records/views.ts';
import type { Register } from '../register.ts';

interface Review {
  id: string;
  by: string;
  /** The text of the item's file below its front matter, as the agent was given it. */
  itemText: string;
}

/**
 * Makes an item's move to `review` part of its merge, so that history never holds one without the other.
 * The register stays locked until the merge has replaced its files, or has failed.
 */
export function reviewInMerge(
  register: Register,
  review: Review,
): Pick<TaskRunOptions, 'beforeProjectMerge' | 'afterProjectMerge'> {
  let lock: Lock | undefined;
  return {
    beforeProjectMerge: async ({ worktree }) => {
      lock = await register.lock({ actor: 'exec-run', label: review.id });
      const files = await filesInReview(register, review, worktree);
      return Object.fromEntries(
        files.map(({ file, text }) => [relative(register.project.checkout, file), text]),
      );
    },
    afterProjectMerge: () => lock?.release(),
  };
}

/** Of two entries for one file, the later holds. */
async function filesInReview(
  register: Register,
  { id, by, itemText }: Review,
  worktree: string,
): Promise<TextFile[]> {
  const { project, format } = register;
  const entry = await register.find(id);
  const document = entry.document && (await withAgentsText(project, entry.document, { itemText, worktree }));
  const { item, writes } = await planMove(
    { ...entry, own: entry.own && document },
    { action: 'review', by },
    format,
  );

  // Views land only in a project that does not ignore them, where the move to `in-progress` has left them dirty.
  const contents = await readRegister(format);
  contents.entries.set(id, { ...entry, item });
  const dirty = new Set(await listDirtyPaths(project.checkout, project.env));
  const views = (await renderViews(contents, format, project)).filter(({ file }) =>
    dirty.has(relative(project.checkout, file)),
  );
  return [document, entry.index, ...writes, ...views].filter((file) => file !== undefined);
}

/** The text is the agent's and the user's together. The fields are the checkout's alone. */
async function withAgentsText(
  { checkout, env }: Project,
  { file, text }: TextFile,
  { itemText, worktree }: { itemText: string; worktree: string },
): Promise<TextFile> {
  const copy = join(worktree, relative(checkout, file));
  if (!existsSync(copy)) return { file, text };
  const ours = splitFrontMatter(text).body;
  const theirs = splitFrontMatter((await readRecord(copy)).text).body;
  const head = text.slice(0, text.length - ours.length);
  return { file, text: head + (await mergeTexts({ base: itemText, ours, theirs }, env)) };
}
