import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { JsonValue } from '@tasuki/run-contracts';
import type { ProjectRoots } from '@tasuki/run-system';

/** Where a project keeps its register of open items, and how the files are written. */
export interface RegisterSettings {
  dir: string;
  /** Holds the logs of risks, issues, change requests and decisions. */
  logsDir: string;
  projectId: string;
  /** The IANA zone in which dates are shown. */
  timeZone: string;
  /** The front-matter key that an item's fields are under. */
  itemKey: string;
  /** What a new item's fields start with, given its file's name without `.md`. */
  newItemFields: (name: string) => Record<string, JsonValue>;
  /** What closing an item sets, besides its status. */
  closedItemFields: Record<string, string>;
  /** The first line of an event file. */
  eventsComment: string;
  /** The titles of the index's twelve columns. */
  columns: readonly string[];
  /** The headings of a new item's description and completion conditions. */
  sections: { description: string; conditions: string };
  /** Whether a worktree run commits the item's moves. If not, they stay in the user's checkout. */
  commitsMoves: boolean;
}

export interface JobSettings {
  /** Holds the definitions. */
  dir: string;
  /** Holds `runs/` and `generated/`. */
  recordsDir: string;
  projectId: string;
}

const NATIVE_PROJECT_ID = 'project';

export function nativeRegister(roots: ProjectRoots): RegisterSettings {
  const dir = ownFolder(roots, 'register');
  return {
    dir,
    logsDir: join(dir, 'generated'),
    projectId: NATIVE_PROJECT_ID,
    timeZone: 'UTC',
    itemKey: 'tasuki',
    newItemFields: () => ({ version: 1 }),
    closedItemFields: {},
    eventsComment: '# The history of one register item, oldest first. Tasuki only appends to it.',
    columns: 'ID Status Title Description Type Priority Owner Registered Due Completed Conclusion File'.split(
      ' ',
    ),
    sections: { description: 'Summary', conditions: 'Done when' },
    commitsMoves: false,
  };
}

export function nativeJobs(roots: ProjectRoots, runsDir: string): JobSettings {
  return { dir: ownFolder(roots, 'jobs'), recordsDir: join(runsDir, 'jobs'), projectId: NATIVE_PROJECT_ID };
}

export function specDojoRegister(dir: string, projectId: string, timeZone = 'UTC'): RegisterSettings {
  return {
    dir,
    logsDir: join(dirname(dir), 'generated'),
    projectId,
    timeZone,
    itemKey: 'specdojo',
    newItemFields: (name) => ({
      id: `${projectId}:${name}`,
      type: 'project',
      status: 'draft',
      rulebook: 'specdojo:pjr-rulebook',
      part_of: [`${projectId}:pjr-index`],
    }),
    closedItemFields: { status: 'ready' },
    eventsComment: '# schema: docs/specdojo/schemas/v1/register-events.schema.yaml',
    columns: 'ID ステータス タイトル 説明 分類 優先度 担当 登録日 期限 完了日 結論 個票'.split(' '),
    sections: { description: '1. 概要', conditions: '2. 完了条件' },
    commitsMoves: true,
  };
}

/** A linked worktree lacks the folders that are untracked in the main checkout. */
function ownFolder({ checkout, main }: ProjectRoots, name: string): string {
  const nearest = join(checkout, '.tasuki', name);
  return existsSync(nearest) ? nearest : join(main, '.tasuki', name);
}
