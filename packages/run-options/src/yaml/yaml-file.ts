import { messageOf, TasukiError, type SourceLocation } from '@tasuki/run-contracts';
import { likelyName, readTextFile } from '@tasuki/run-system';
import type * as YAML from 'yaml';
import type * as z from 'zod';
import { explainIssue } from './schema-issues.ts';
import { MAX_YAML_BYTES, parseYamlDocument, type YamlText } from './yaml-document.ts';
import { hintAtTyping } from './yaml-hints.ts';

export { MAX_YAML_BYTES };

export type KeyPath = readonly PropertyKey[];

export interface YamlFile<T> {
  value: T;
  /** Where a key or list item is written, for faults that a schema cannot see. */
  locate: (path: KeyPath) => SourceLocation;
  /** The keys of a mapping as written, those with nothing after them included. */
  keysOf: (path: KeyPath) => string[];
}

/** Reads a file that a user wrote. Any fault is an `invalid_config` error with its line. */
export async function readYamlFile<T>(file: string, schema: z.ZodType<T>): Promise<YamlFile<T>> {
  const [yaml, text] = await Promise.all([import('yaml'), readTextFile(file, MAX_YAML_BYTES)]);
  return parseYamlFile(yaml, { file, text, strict: true }, schema);
}

/** For text that is in hand, such as front matter. `file` is only named in faults. */
export async function parseYaml<T>(text: string, file: string, schema: z.ZodType<T>): Promise<YamlFile<T>> {
  const yaml = await import('yaml');
  return parseYamlFile(yaml, { file, text }, schema);
}

export function parseYamlFile<T>(yaml: typeof YAML, source: YamlText, schema: z.ZodType<T>): YamlFile<T> {
  const { document, at, lineAt } = parseYamlDocument(yaml, source);
  const offsetAt = (path: KeyPath): number => offsetOf(yaml, document?.contents, path);
  const locate = (path: KeyPath): SourceLocation => at(offsetAt(path));
  const keysOf = (path: KeyPath): string[] => {
    const node = document?.getIn(path);
    const keys = yaml.isMap(node) ? node.items.map(({ key }) => key) : [];
    // A merge key, `<<`, has a symbol for its value.
    return keys.flatMap((key) => (yaml.isScalar(key) && typeof key.value !== 'symbol' ? String(key) : []));
  };
  const parsed = schema.safeParse(document ? plainData(document, source.file) : {}, { reportInput: true });
  if (parsed.success) return { value: parsed.data, locate, keysOf };

  const { path, message, hint, missing } = explainIssue(parsed.error.issues);
  const slip = missing ? hintAtMisspeltKey(String(path.at(-1)), keysOf(path.slice(0, -1))) : undefined;
  throw new TasukiError('invalid_config', document ? message : `the file is empty, so ${message}`, {
    location: locate(path),
    hint: hintAtTyping(lineAt(offsetAt(path))) ?? slip ?? hint,
  });
}

/** Where other keys are let through, a misspelt one shows up only as the absence of the right one. */
function hintAtMisspeltKey(absent: string, written: string[]): string | undefined {
  const typed = likelyName(absent, written);
  return typed === undefined || typed === absent ? undefined : `Did you mean "${absent}" for "${typed}"?`;
}

/** A key with nothing after it, as when its entries are commented out, counts as absent. */
function plainData(document: YAML.Document, file: string): unknown {
  try {
    // The aliases have been measured already.
    return document.toJS({ maxAliasCount: -1, reviver: (_key, value) => value ?? undefined });
  } catch (cause) {
    throw new TasukiError('invalid_config', `not valid YAML: ${messageOf(cause)}`, { location: { file } });
  }
}

/** The start of the deepest part of the path that is written in the file. */
function offsetOf(yaml: typeof YAML, root: unknown, path: KeyPath): number {
  let node = root;
  let offset = 0;
  for (const key of path) {
    const pair = yaml.isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
    node = yaml.isSeq(node) ? node.items[Number(key)] : pair?.value;
    const written = pair?.key ?? node;
    if (yaml.isNode(written)) offset = written.range?.[0] ?? offset;
  }
  return offset;
}
