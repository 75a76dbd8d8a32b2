import { join } from 'node:path';
import { isTasukiError, TasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import type { RegisterFormat } from '../format.ts';
import { withoutLoneReturns } from '@tasuki/run-options/yaml';
import { listFolder, readTextFile } from '@tasuki/run-system';
import { parseItemId, type RegisterItem } from '../item.ts';
import { hasTable, parseIndex } from './index-table.ts';
import { holdsItemState, idInFileName, parseItemFile } from './item-file.ts';

export interface TextFile {
  file: string;
  text: string;
}

export interface Entry {
  item: RegisterItem;
  /** The file that holds the item's state. Absent for a row that stands in for one. */
  own?: TextFile;
  /** Its own file, or the notes that an old register keeps beside its row. */
  document?: TextFile;
}

export interface RegisterContents {
  /** An old index's rows in their order, then the other items by id. */
  entries: Map<string, Entry>;
  /** The hand-kept index of an old register. */
  index?: TextFile;
  /** Files and rows that could not be read. One broken item does not hide the others. */
  problems: (Problem & { id?: string })[];
}

export const INDEX_NAME = 'pjr-index.md';
const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** With `onlyId`, the files of other items are not opened. */
export async function readRegister(format: RegisterFormat, onlyId?: string): Promise<RegisterContents> {
  const names = listFolder(format.dir).toSorted();
  const contents: RegisterContents = { entries: new Map(), problems: [] };
  const itemNames = names.filter((name) => idInFileName(name) !== undefined);
  if (names.includes(INDEX_NAME)) {
    addRows(contents, await readRecord(join(format.dir, INDEX_NAME)), itemNames.length > 0);
  }
  for (const name of itemNames) {
    const [id = '', file] = [idInFileName(name), join(format.dir, name)];
    if (onlyId !== undefined && id !== onlyId) continue;
    try {
      contents.entries.set(id, await withFile(contents.entries.get(id), parseItemId(id), file, format));
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      contents.problems.push({ ...toProblem(error), location: error.location ?? { file }, id });
    }
  }
  for (const { id } of contents.problems) contents.entries.delete(id ?? '');
  return contents;
}

export async function readRecord(file: string): Promise<TextFile> {
  return { file, text: withoutLoneReturns(await readTextFile(file, MAX_FILE_BYTES)) };
}

export function eventsFileOf({ dir }: Pick<RegisterFormat, 'dir'>, id: string): string {
  return join(dir, 'events', `${id.toLowerCase()}.yaml`);
}

function addRows(contents: RegisterContents, index: TextFile, hasItemFiles: boolean): void {
  const { file, text } = index;
  const { rows, problems } = parseIndex(text, file);
  contents.index = index;
  contents.problems.push(...problems);
  for (const { item, line } of rows) {
    const { id } = item;
    if (contents.entries.has(id)) {
      contents.problems.push({ id, message: `a second row for ${id}`, location: { file, line } });
    }
    contents.entries.set(id, { item });
  }
  if (rows.length === 0 && !hasItemFiles && !hasTable(text)) {
    contents.problems.push({
      message: 'holds no table of items',
      hint: 'Its table starts with a column titled "ID".',
      location: { file },
    });
  }
}

async function withFile(
  known: Entry | undefined,
  id: string,
  file: string,
  format: RegisterFormat,
): Promise<Entry> {
  if (known?.own) {
    throw new TasukiError('invalid_config', `a second file for ${id}, beside ${known.own.file}`, {
      hint: 'Give one of them another id.',
    });
  }
  const document = await readRecord(file);
  if (known && !holdsItemState(document.text)) return { ...known, document };
  return { item: await parseItemFile({ id, ...document }, format), own: document, document };
}
