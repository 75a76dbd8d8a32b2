import { dirname, join } from 'node:path';
import type { RegisterSettings } from '@tasuki/run-options';
import type { Layout } from './config.ts';

const RULEBOOK = 'specdojo:pjr-rulebook';

/** Each item and each view is a document, with an id that others link to and a maturity of its own. */
export function registerSettings({ id, timeZone }: Layout, dir: string): RegisterSettings {
  return {
    dir,
    logsDir: join(dirname(dir), 'generated'),
    timeZone,
    resumesFailedExecutor: false,
    commitsMoves: true,
    ignoresViews: false,
    sharesKey: true,
    newItemFields: (name) => ({
      id: `${id}:${name}`,
      type: 'project',
      status: 'draft',
      rulebook: RULEBOOK,
      part_of: [`${id}:pjr-index`],
    }),
    closedItemFields: { status: 'ready' },
    viewHead: (name) =>
      `---\nspecdojo:\n  id: ${id}:${name}\n  type: project\n  status: ready\n  rulebook: ${RULEBOOK}\n---\n\n`,
    wording: {
      columns: 'ID ステータス タイトル 説明 分類 優先度 担当 登録日 期限 完了日 結論 個票'.split(' '),
      sections: { description: '1. 概要', conditions: '2. 完了条件' },
    },
  };
}
