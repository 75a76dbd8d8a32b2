import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { TaskRunOptions } from '@tasuki/pipeline-runner';
import { mergeTexts } from '@tasuki/repo-integration';
import type { Lock } from '@tasuki/run-system';
import { splitFrontMatter } from '../records/front-matter.ts';
import { planMove } from '../records/plan-move.ts';
import { readRecord, type TextFile } from '../records/read-register.ts';
import type { Register } from '../register.ts';

interface Review {
  id: string;
  by: string;
  /** The text of the item's file below its front matter, as the agent was given it. */
  brief: string;
}

/**
 * Makes an item's move to `review` part of its merge, so that history never holds one without the other.
 * The register stays locked until the merge has replaced its files, or has failed.
 */
export function reviewInMerge(
  register: Register,
  { id, by, brief }: Review,
): Pick<TaskRunOptions, 'beforeProjectMerge' | 'afterProjectMerge'> {
  const { checkout, env } = register.project;
  let lock: Lock | undefined;

  /** The text is the agent's and the user's together. The fields are the checkout's alone. */
  const withAgentsText = async ({ file, text }: TextFile, worktree: string): Promise<TextFile> => {
    const copy = join(worktree, relative(checkout, file));
    if (!existsSync(copy)) return { file, text };
    const [ours = '', theirs = ''] = [text, (await readRecord(copy)).text].map(
      (side) => splitFrontMatter(side).body,
    );
    return {
      file,
      text: text.slice(0, text.length - ours.length) + (await mergeTexts({ base: brief, ours, theirs }, env)),
    };
  };

  return {
    beforeProjectMerge: async ({ worktree }) => {
      lock = await register.lock({ actor: 'exec-run', label: id });
      const entry = await register.find(id);
      const document = entry.document && (await withAgentsText(entry.document, worktree));
      const { writes } = await planMove(
        { ...entry, own: entry.own && document },
        { action: 'review', by },
        register.format,
      );
      const files = [document, entry.index, ...writes].filter((file) => file !== undefined);
      return Object.fromEntries(files.map(({ file, text }) => [relative(checkout, file), text]));
    },
    afterProjectMerge: () => lock?.release(),
  };
}
