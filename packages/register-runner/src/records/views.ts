import { join, relative } from 'node:path';
import { fillTemplate, readTemplate, type Project } from '@tasuki/run-options';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import type { RegisterFormat } from '../format.ts';
import { ITEM_STATUSES, PRIORITIES, type RegisterItem } from '../item.ts';
import { asCells, renderTable } from './index-table.ts';
import { INDEX_NAME, type RegisterContents, type TextFile } from './read-register.ts';

interface View {
  /** Also the name of the project's template for it. */
  name: string;
  folder: string;
  builtIn: string;
  items: RegisterItem[];
}

const LOGS = [
  ['pm-risk-register', 'risk', 'Risks'],
  ['pm-issue-log', 'issue', 'Issues'],
  ['pm-change-request-log', 'change-request', 'Change requests'],
  ['pm-decision-log', 'decision', 'Decisions'],
] as const;

const SLOT = /<!-- \w+:view-slot=([\w-]+) -->/g;
const NOTE = 'Generated from the register’s items. Changes made here are lost.';
const GROUPED = ['status', 'priority', 'owner']
  .map((field) => `## By ${field}\n\n<!-- tasuki:view-slot=by-${field} -->`)
  .join('\n\n');

/** Every derived file, as it should now read. */
export function renderViews(
  contents: RegisterContents,
  format: RegisterFormat,
  project: Project,
): Promise<TextFile[]> {
  const items = Array.from(contents.entries.values(), ({ item, own }) => (own ? asCells(item) : item));
  const table = '<!-- tasuki:view-slot=table -->';
  const views: View[] = [
    { name: 'pjr-views', folder: format.viewsDir, builtIn: page('Register views', GROUPED), items },
    ...LOGS.map(([name, type, title]) => ({
      name,
      folder: format.logsDir,
      builtIn: page(title, table),
      items: items.filter((item) => item.type === type),
    })),
  ];
  // An index that is kept by hand is the only one.
  const index = {
    name: INDEX_NAME.replace('.md', ''),
    folder: format.viewsDir,
    builtIn: page('Register', table),
    items,
  };
  return Promise.all(
    [...(contents.index ? [] : [index]), ...views].map((view) => render(view, format, project)),
  );
}

function page(title: string, body: string): string {
  return `# ${title}\n\n${NOTE}\n\n${body}\n`;
}

async function render(view: View, format: RegisterFormat, project: Project): Promise<TextFile> {
  const own = splitFrontMatter((await readTemplate(project.records, [view.name])) ?? '').body;
  const template = fillTemplate(own.match(SLOT) ? own : view.builtIn, { PROJECT_ID: project.id ?? '' });
  const toRegister = relative(view.folder, format.dir);
  const items = view.items.map((item) => ({
    ...item,
    ticket: item.ticket.replace('](./', () => `](${toRegister}/`),
  }));
  const body = template
    .trimStart()
    .replace(SLOT, (_, slot: string) => fillSlot(slot, items, format.wording.columns));
  return { file: join(view.folder, `${view.name}.md`), text: format.viewHead(view.name) + body };
}

function fillSlot(slot: string, items: RegisterItem[], columns: readonly string[]): string {
  const groupedBy = (field: 'status' | 'priority' | 'owner', order: readonly string[]): string =>
    order
      .flatMap((value) => {
        const group = items.filter((item) => item[field] === value);
        return group.length > 0 ? `### ${value}\n\n${renderTable(columns, group)}` : [];
      })
      .join('\n\n');
  if (slot === 'by-status') return groupedBy('status', ITEM_STATUSES);
  if (slot === 'by-priority') return groupedBy('priority', PRIORITIES);
  if (slot === 'by-owner')
    return groupedBy('owner', [...new Set(items.map(({ owner }) => owner))].toSorted());
  return renderTable(columns, items);
}
