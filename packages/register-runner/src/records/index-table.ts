import { plainLine } from '@tasuki/pipeline-runner';
import { TasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import {
  isUnset,
  ITEM_FIELDS,
  ITEM_STATUSES,
  ITEM_TYPES,
  NONE,
  parseItemId,
  parseWord,
  PRIORITIES,
  UNDECIDED,
  type RegisterItem,
} from '../item.ts';
import { lineEndOf } from './line-end.ts';

const COLUMNS = ['id', ...ITEM_FIELDS, 'ticket'] as const;
type Column = (typeof COLUMNS)[number];

/** The oldest indexes lack the date of registration. */
const LAYOUTS: readonly (readonly Column[])[] = [COLUMNS, COLUMNS.filter((name) => name !== 'registered')];
const CELL_BORDER = /(?<!\\)\|/;

export interface IndexRow {
  /** Its text is Markdown, as written. */
  item: RegisterItem;
  line: number;
}

/** The items of a hand-kept index. A row that cannot be read is a problem, and is never skipped. */
export function parseIndex(text: string, file: string): { rows: IndexRow[]; problems: Problem[] } {
  const rows: IndexRow[] = [];
  const problems: Problem[] = [];
  for (const { cells, header, line } of rowsOf(text)) {
    try {
      rows.push({ item: itemOf(cells, layoutOf(header)), line });
    } catch (error) {
      problems.push({ ...toProblem(error), location: { file, line } });
    }
  }
  return { rows, problems };
}

export function hasTable(text: string): boolean {
  return text.split('\n').some((line) => isHeader(cellsOf(line)));
}

/** Changes cells of the item's row, and nothing else. */
export function changeRow(text: string, id: string, changed: Partial<Record<Column, string>>): string {
  const row = rowsOf(text).find(({ cells }) => cells[0]?.toUpperCase() === id);
  if (!row) return text;
  const lines = text.split('\n');
  const parts = (lines[row.line - 1] ?? '').split(CELL_BORDER);
  const first = parts[0]?.trim() === '' ? 1 : 0;
  for (const [index, column] of layoutOf(row.header).entries()) {
    const cell = changed[column];
    if (cell !== undefined && cell !== row.cells[index]) parts[first + index] = ` ${cell} `;
  }
  return lines.with(row.line - 1, parts.join('|')).join('\n');
}

export function appendRow(text: string, item: RegisterItem): string {
  const lines = text.split(lineEndOf(text));
  const headerAt = lines.findLastIndex((line) => isHeader(cellsOf(line)));
  if (headerAt < 0) return text;
  const after = rowsOf(text).at(-1)?.line ?? 0;
  const row = renderRow(item, layoutOf(cellsOf(lines[headerAt] ?? '')));
  return lines.toSpliced(Math.max(after, headerAt + 2), 0, row).join(lineEndOf(text));
}

/** The items' text must be Markdown already: see `asCells`. */
export function renderTable(titles: readonly string[], items: readonly RegisterItem[]): string {
  const head = [titles, titles.map(() => '---')].map((cells) => `| ${cells.join(' | ')} |`);
  return [...head, ...items.map((item) => renderRow(item, COLUMNS))].join('\n');
}

/** Escapes the free text of an item that has a file of its own. */
export function asCells(item: RegisterItem): RegisterItem {
  const { title, description, owner, conclusion } = item;
  return {
    ...item,
    title: asCell(title),
    description: asCell(description),
    owner: asCell(owner),
    conclusion: asCell(conclusion),
  };
}

export function asCell(text: string): string {
  return isUnset(text) ? text : plainLine(text);
}

function renderRow(item: RegisterItem, layout: readonly Column[]): string {
  return `| ${layout.map((column) => item[column]).join(' | ')} |`;
}

/** The lines of each table that starts with an ID column, and any stray row that starts with an id. */
function rowsOf(text: string): { cells: string[]; header: string[]; line: number }[] {
  let header: string[] | undefined;
  let isInTable = false;
  return text.split('\n').flatMap((line, index) => {
    const cells = cellsOf(line);
    if (isHeader(cells)) header = cells;
    isInTable = isHeader(cells) || (isInTable && cells.length > 1);
    const isFiller = isHeader(cells) || cells.every((cell) => /^:?-*:?$/.test(cell));
    const isRow = isInTable ? !isFiller : cells.length > 2 && /^PJR-\w+$/i.test(cells[0] ?? '');
    return isRow ? { cells, header: header ?? cells, line: index + 1 } : [];
  });
}

function cellsOf(line: string): string[] {
  return line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(CELL_BORDER)
    .map((cell) => cell.trim());
}

function isHeader(cells: string[]): boolean {
  return cells.length > 2 && cells[0]?.toUpperCase() === 'ID';
}

function layoutOf(header: string[]): readonly Column[] {
  const layout = LAYOUTS.find(({ length }) => length === header.length);
  if (layout) return layout;
  throw new TasukiError(
    'invalid_config',
    `the table has ${header.length} columns, and an index has 11 or 12`,
    {
      hint: `Give it these, in this order: ${COLUMNS.join(', ')}.`,
    },
  );
}

function itemOf(cells: string[], layout: readonly Column[]): RegisterItem {
  if (cells.length !== layout.length) {
    throw new TasukiError(
      'invalid_config',
      `the row has ${cells.length} cells, and its table ${layout.length}`,
      {
        hint: String.raw`Write a "|" inside a cell as "\|", and an empty cell as "-".`,
      },
    );
  }
  const cell = (column: Column): string => cells[layout.indexOf(column)] || NONE;
  return {
    id: parseItemId(cell('id')),
    status: parseWord(ITEM_STATUSES, cell('status'), 'the status'),
    title: cell('title'),
    description: cell('description'),
    type: parseWord([...ITEM_TYPES, 'dependency'], cell('type'), 'the type'),
    priority: parseWord(PRIORITIES, cell('priority'), 'the priority'),
    owner: cell('owner'),
    registered: layout.includes('registered') ? cell('registered') : UNDECIDED,
    due: cell('due'),
    completed: cell('completed'),
    conclusion: cell('conclusion'),
    ticket: cell('ticket'),
  };
}
