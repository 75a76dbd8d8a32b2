import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import * as z from 'zod';
import { confine, confineWrite } from './confinement.ts';
import { defineTool } from './tool.ts';

const LARGEST_FILE_MB = 10;
const LONGEST_LINE = 2_000;
const filePath = z.string().describe('Absolute, or relative to the working folder');

export const readTool = defineTool({
  name: 'Read',
  description: 'Reads a text file, with line numbers.',
  input: z.object({
    file_path: filePath,
    offset: z.number().min(0).default(1).describe('The first line'),
    limit: z.number().min(1).default(2_000).describe('The most lines'),
  }),
  run: async ({ file_path, offset, limit }, context) => {
    const lines = await readLines(confine(context, file_path));
    const first = Math.max(1, Math.floor(offset));
    const shown = lines.slice(first - 1, first - 1 + limit);
    const numbered = shown.map((line, index) => `${first + index}\t${shorten(line)}`);
    return [
      ...numbered,
      ...(shown.length < lines.length ? [`[the file has ${lines.length} lines]`] : []),
    ].join('\n');
  },
});

export const writeTool = defineTool({
  name: 'Write',
  description: 'Creates or replaces a file, and any folders that it needs.',
  input: z.object({ file_path: filePath, content: z.string() }),
  run: async ({ file_path, content }, context) => {
    const path = confineWrite(context, file_path);
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error('That is not a file.');
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
    return `Wrote ${file_path}`;
  },
});

export const editTool = defineTool({
  name: 'Edit',
  description: 'Replaces exact text in a file. The text must occur once, unless replace_all is set.',
  input: z.object({
    file_path: filePath,
    old_string: z.string().min(1),
    new_string: z.string(),
    replace_all: z.boolean().default(false),
  }),
  run: async ({ file_path, old_string, new_string, replace_all }, context) => {
    const path = confineWrite(context, file_path);
    const text = await readWholeText(path);
    // The model was shown lines without their endings.
    const allCrLf = text.includes('\r\n') && !/(?<!\r)\n/.test(text);
    const inStyle = (part: string): string => (allCrLf ? part.replace(/\r?\n/g, '\r\n') : part);
    const pieces = text.split(inStyle(old_string));
    if (pieces.length === 1) throw new Error(`old_string is not in ${file_path}.`);
    if (pieces.length > 2 && !replace_all) {
      throw new Error(`old_string occurs ${pieces.length - 1} times. Give more of it, or set replace_all.`);
    }
    await writeFile(path, pieces.join(inStyle(new_string)));
    return `Edited ${file_path}`;
  },
});

export async function readLines(path: string): Promise<string[]> {
  const lines = (await readWholeText(path)).split(/\r?\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

export function shorten(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)} [line cut]` : line;
}

/** Keeps a byte order mark, which an edit must write back. */
async function readWholeText(path: string): Promise<string> {
  const file = await stat(path);
  // Reading a named pipe would never end.
  if (!file.isFile()) throw new Error('That is not a file.');
  if (file.size > LARGEST_FILE_MB * 2 ** 20)
    throw new Error(`The file is larger than ${LARGEST_FILE_MB} MB.`);
  const bytes = await readFile(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('The file is not UTF-8 text.');
  return bytes.toString();
}
