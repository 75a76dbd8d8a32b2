import { TasukiError } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { isMap, isNode, parseDocument, stringify, type Pair, type YAMLMap } from 'yaml';
import { lineEndOf } from './line-end.ts';

// Fields are spliced into the text, since printing the parsed YAML would restyle the user's file.

/** The mapping under `key`, as it is written. */
export function fieldsUnder(text: string, key: string): YAMLMap | undefined {
  const fields = parseDocument(splitFrontMatter(text).head).get(key, true);
  return isMap(fields) ? fields : undefined;
}

/** Sets fields under `key`, or with `null` removes them. Every other byte stays. */
export function withFields(
  text: string,
  key: string,
  changes: Record<string, string | null | undefined>,
): string {
  return Object.entries(changes).reduce((current, [name, value]) => {
    const fields = fieldsUnder(current, key);
    if (!fields) throw new TasukiError('invalid_config', `the item's front matter has no "${key}" mapping`);
    if (value === undefined || fields.get(name) === value) return current;
    const pair = fields.items.find((item) => String(item.key) === name);
    if (value === null) return pair ? withoutPair(current, fields, pair) : current;
    const written = `${name}: ${scalarOf(value)}`;
    return pair ? splice(current, spanOf(current, pair), written) : withPair(current, fields, written);
  }, text);
}

/** A word goes bare. All else is quoted, so that no reader takes it for a date, a number or YAML. */
function scalarOf(text: string): string {
  const isWord = /^[a-z][a-z-]*$/i.test(text) && stringify(text, { version: '1.1' }) === `${text}\n`;
  return isWord ? text : JSON.stringify(text);
}

type Span = [start: number, end: number];

function withPair(text: string, { items, flow }: YAMLMap, written: string): string {
  const [start, end] = spanOf(text, items.at(-1));
  if (flow) return splice(text, [end, end], `, ${written}`);
  const indent = text.slice(lineStart(text, start), start);
  const at = lineEnd(text, end);
  return splice(text, [at, at], `${lineEndOf(text)}${indent}${written}`);
}

function withoutPair(text: string, { items, flow }: YAMLMap, pair: Pair): string {
  const [start, end] = spanOf(text, pair);
  if (!flow) return splice(text, [lineStart(text, start), text.indexOf('\n', end) + 1], '');
  const index = items.indexOf(pair);
  if (index === 0) return splice(text, [start, spanOf(text, items[1])[0]], '');
  return splice(text, [spanOf(text, items[index - 1])[1], end], '');
}

/** From the key to the value's last character. */
function spanOf(text: string, pair: Pair | undefined): Span {
  const [key, value] = [pair?.key, pair?.value].map((node) => (isNode(node) ? node.range : undefined));
  const [start = 0, keyEnd = 0] = key ?? [];
  return [start, text.slice(0, value?.[1] ?? keyEnd).trimEnd().length];
}

function lineStart(text: string, offset: number): number {
  return text.lastIndexOf('\n', offset) + 1;
}

function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n/);
}

function splice(text: string, [start, end]: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
