import { isAbsolute, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { shellWord } from '@tasuki/run-system';

const CONTROL = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Agents' and scripts' text must not be able to move the cursor, retitle or clear a terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROL, '');
}

export function oneLine(text: string, maxLength: number = 400): string {
  const line = printable(text.slice(0, 10 * maxLength))
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line;
}

export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell)));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Relative to the folder that the user is in, when the path lies below it. */
export function shortPath(path: string): string {
  const short = isAbsolute(path) ? relative(process.cwd(), path) : path;
  return short === '' || short.startsWith('..') ? path : short;
}

/** A command that can be pasted into a shell. */
export function commandLine(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
