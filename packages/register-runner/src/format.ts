import { dirname, join } from 'node:path';
import { TasukiError, type JsonValue } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';

/** Where a project's register is, and how its files are written. */
export interface RegisterFormat extends NonNullable<Project['register']> {
  /** Holds the index and the grouped views. */
  viewsDir: string;
  /** Holds the logs of risks, issues, change requests and decisions. */
  logsDir: string;
  /** The front-matter key that an item's fields are under. */
  itemKey: string;
  /** Whether other tools keep fields under that key too. If not, an unknown one is a slip. */
  sharesKey: boolean;
  /** What a new item's fields start with, given its file's name without `.md`. */
  newItemFields: (name: string) => Record<string, JsonValue>;
  /** What closing an item sets, besides its status. */
  closedItemFields: Record<string, string>;
  wording: Wording;
}

interface Wording {
  columns: readonly string[];
  sections: { description: string; conditions: string };
}

const WORDING: Record<Project['records']['language'], Wording> = {
  en: {
    columns: 'ID Status Title Description Type Priority Owner Registered Due Completed Conclusion File'.split(
      ' ',
    ),
    sections: { description: 'Summary', conditions: 'Done when' },
  },
  ja: {
    columns: 'ID ステータス タイトル 説明 分類 優先度 担当 登録日 期限 完了日 結論 個票'.split(' '),
    sections: { description: '1. 概要', conditions: '2. 完了条件' },
  },
};

export function formatOf({ id, register, records }: Project): RegisterFormat {
  if (!register) {
    throw new TasukiError('invalid_config', 'the project has no register', {
      hint: 'Set project_register_path in its config.',
    });
  }
  const { dir } = register;
  return {
    ...register,
    viewsDir: join(dir, 'generated'),
    logsDir: join(records.tracked ? dirname(dir) : dir, 'generated'),
    itemKey: records.frontmatterKey,
    sharesKey: records.tracked,
    ...(id === undefined ? { newItemFields: () => ({ version: 1 }), closedItemFields: {} } : asDocuments(id)),
    wording: WORDING[records.language],
  };
}

/** In a project that gives its documents ids, each item is such a document, with a maturity of its own. */
function asDocuments(projectId: string): Pick<RegisterFormat, 'newItemFields' | 'closedItemFields'> {
  return {
    newItemFields: (name) => ({
      id: `${projectId}:${name}`,
      type: 'project',
      status: 'draft',
      rulebook: 'specdojo:pjr-rulebook',
      part_of: [`${projectId}:pjr-index`],
    }),
    closedItemFields: { status: 'ready' },
  };
}
