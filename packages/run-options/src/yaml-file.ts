import { messageOf, TasukiError, type SourceLocation } from '@tasuki/run-contracts';
import { readTextFile } from '@tasuki/run-system/internal';
import type * as YAML from 'yaml';
import type * as z from 'zod';
import { explainIssue } from './schema-issues.ts';

export type KeyPath = readonly PropertyKey[];

export interface YamlFile<T> {
  value: T;
  /** Where a key or list item is written, for faults that a schema cannot see. */
  locate: (path: KeyPath) => SourceLocation;
  /** The keys of a mapping as written, those with nothing after them included. */
  keysOf: (path: KeyPath) => string[];
}

export const MAX_YAML_BYTES = 4 * 1024 * 1024;

/** Reads a file that a user wrote. Any fault is an `invalid_config` error with its line. */
export async function readYamlFile<T>(file: string, schema: z.ZodType<T>): Promise<YamlFile<T>> {
  return parseYaml(await readTextFile(file, MAX_YAML_BYTES), file, schema);
}

/** For text that is in hand, such as front matter. `file` is only named in faults. */
export async function parseYaml<T>(text: string, file: string, schema: z.ZodType<T>): Promise<YamlFile<T>> {
  const yaml = await import('yaml');
  return parseYamlFile(yaml, { file, text }, schema);
}

export function parseYamlFile<T>(
  yaml: typeof YAML,
  { file, text }: { file: string; text: string },
  schema: z.ZodType<T>,
): YamlFile<T> {
  const lineCounter = new yaml.LineCounter();
  const at = (offset: number): SourceLocation => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col };
  };
  const documents = yaml.parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false });

  const fault = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings])[0];
  if (fault) {
    throw new TasukiError('invalid_config', `not valid YAML: ${fault.message}`, {
      location: at(fault.pos[0]),
      hint:
        hintAtNoBreakSpace(text) ??
        'Indent with spaces, and put quotes around text that holds ": " or starts with a symbol.',
    });
  }
  const [document, extra] = documents.filter(
    ({ contents }) => !(yaml.isScalar(contents) && contents.value === null),
  );
  if (extra) {
    throw new TasukiError('invalid_config', 'a second YAML document starts here', {
      location: at(extra.range[0]),
      hint: 'Remove the "---" line.',
    });
  }

  const locate = (path: KeyPath): SourceLocation => at(offsetOf(yaml, document?.contents, path));
  const parsed = schema.safeParse(document ? plainData(yaml, document, file) : {}, { reportInput: true });
  const keysOf = (path: KeyPath): string[] => {
    const node = document?.getIn(path);
    const keys = yaml.isMap(node) ? node.items.map(({ key }) => key) : [];
    // A merge key, `<<`, has a symbol for its value.
    return keys.flatMap((key) => (yaml.isScalar(key) && typeof key.value !== 'symbol' ? String(key) : []));
  };
  if (parsed.success) return { value: parsed.data, locate, keysOf };
  const { path, message, hint } = explainIssue(parsed.error.issues);
  throw new TasukiError('invalid_config', message, {
    location: locate(path),
    hint: hintAtNoBreakSpace(text) ?? hint,
  });
}

/** Pasted from a web page, it looks like the space that YAML needs after a colon or in an indent. */
function hintAtNoBreakSpace(text: string): string | undefined {
  const index = text.split('\n').findIndex((line) => /^[ -]*([\w-]+:)?\u00a0/.test(line));
  return index < 0
    ? undefined
    : `Line ${index + 1} has a no-break space. Type an ordinary space in its place.`;
}

/** A key with nothing after it, as when its entries are commented out, counts as absent. */
function plainData(yaml: typeof YAML, document: YAML.Document, file: string): unknown {
  yaml.visit(document, {
    // Someone who writes `id: 007` means those three characters.
    Scalar: (_key, scalar) => {
      if (typeof scalar.value === 'number' && /^0\d+$/.test(scalar.source ?? ''))
        scalar.value = scalar.source;
    },
  });
  try {
    return document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (cause) {
    throw new TasukiError('invalid_config', `not valid YAML: ${messageOf(cause)}`, {
      location: { file },
      hint: 'Put quotes around text that starts with "*".',
    });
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
