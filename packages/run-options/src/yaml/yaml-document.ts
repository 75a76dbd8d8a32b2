import { TasukiError, type SourceLocation } from '@tasuki/run-contracts';
import type * as YAML from 'yaml';
import { hintAtSyntax, type TypedLine } from './yaml-hints.ts';

export interface YamlText {
  /** Only named in faults. */
  file: string;
  text: string;
  /** Refuses valid YAML that is likely to be a slip. Files that SpecDojo owns are read as it reads them. */
  strict?: boolean;
}

export interface YamlDocument {
  /** Absent if the text holds nothing but comments. */
  document: YAML.Document | undefined;
  at: (offset: number) => SourceLocation;
  lineAt: (offset: number) => TypedLine;
}

type Refuse = (offset: number, message: string, hint: string) => never;

export const MAX_YAML_BYTES = 4 * 1024 * 1024;
const MAX_TOKENS = 400_000;
const MAX_DEPTH = 100;
const MAX_ALIASES = 10_000;
const CONFLICT_MARKER = /^(<{7,}|={7}|>{7,})( |$)/m;

/** Parses one document in bounded time and memory. Any fault is an `invalid_config` error with its line. */
export function parseYamlDocument(yaml: typeof YAML, source: YamlText): YamlDocument {
  const text = withoutLoneReturns(source.text);
  refuseConflict(source.file, text);
  const lines = new yaml.LineCounter();
  const at = (offset: number): SourceLocation => {
    const { line, col } = lines.linePos(offset);
    return { file: source.file, line, column: col };
  };
  const lineAt = (offset: number): TypedLine => {
    const { line } = lines.linePos(offset);
    return { text, line: text.slice(lines.lineStarts[line - 1], lines.lineStarts[line]) };
  };
  const refuse: Refuse = (offset, message, hint) => {
    throw new TasukiError('invalid_config', message, { location: at(offset), hint });
  };

  // The library's own search for duplicate keys is quadratic, and its log goes to stderr.
  const composer = new yaml.Composer({ merge: true, uniqueKeys: false, logLevel: 'error' });
  const documents = withoutStacks(() => [...composer.compose(boundedTokens(yaml, text, lines, refuse))]);
  const fault = documents.flatMap(({ errors, warnings }) => errors.concat(warnings))[0];
  if (fault) refuse(fault.pos[0], `not valid YAML: ${fault.message}`, hintAtSyntax(lineAt(fault.pos[0])));

  const [document, extra] = documents.filter(
    ({ contents }) => !(yaml.isScalar(contents) && contents.value === null),
  );
  if (extra) refuse(extra.range[0], 'a second YAML document starts here', 'Remove the "---" line.');
  vetNodes(yaml, document?.contents, { ...source, text }, refuse);
  return { document, at, lineAt };
}

/** Before the parser, which takes a marker for a slip in the indentation, or for part of a key. */
function refuseConflict(file: string, text: string): void {
  const offset = text.search(CONFLICT_MARKER);
  if (offset < 0) return;
  throw new TasukiError('invalid_config', 'this line is a conflict marker, left by a merge or a rebase', {
    location: { file, line: text.slice(0, offset).split('\n').length, column: 1 },
    hint: 'Resolve the conflict: keep the lines that you want, and remove those of <<<<<<<, ======= and >>>>>>>.',
  });
}

/** A CR alone ends a line, in YAML as in Markdown. Read otherwise, one comment would swallow the file. */
export function withoutLoneReturns(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

/** The library makes an `Error` of every fault, and the stacks of thousands would fill the memory. */
function withoutStacks<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function* boundedTokens(
  yaml: typeof YAML,
  text: string,
  lines: YAML.LineCounter,
  refuse: Refuse,
): Generator<YAML.CST.Token> {
  const parser = new yaml.Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const lexeme of new yaml.Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (lexeme !== yaml.CST.SCALAR && lexeme[0] !== ' ' && ++count > MAX_TOKENS)
      refuse(parser.offset, 'more than the limit of 400,000 YAML tokens', 'Keep it under 100,000 lines.');
    // The stack also holds the document and the value in hand.
    if (parser.stack.length > MAX_DEPTH + 2)
      refuse(
        parser.offset,
        `nested deeper than the limit of ${MAX_DEPTH} levels`,
        'Look for a "[" left open.',
      );
  }
  yield* parser.end();
}

/** Checks keys, scalars and aliases, and measures what the aliases stand for without expanding them. */
function vetNodes(yaml: typeof YAML, root: unknown, { text, strict }: YamlText, refuse: Refuse): void {
  const anchorSizes = new Map<string, number>();
  let size = text.length;
  let aliases = 0;

  const vetAlias = ({ source: name }: YAML.Alias, offset: number): void => {
    size +=
      anchorSizes.get(name) ??
      refuse(offset, `the alias *${name} has no anchor`, 'Put quotes around text that starts with "*".');
    if (++aliases > MAX_ALIASES) refuse(offset, 'more than the limit of 10,000 aliases', 'Use fewer.');
    if (size > MAX_YAML_BYTES)
      refuse(offset, 'larger than the limit of 4 MB once its aliases are written out', 'Use fewer.');
  };
  const vet = (node: unknown): void => {
    if (yaml.isPair(node)) return [node.key, node.value].forEach(vet);
    if (!yaml.isNode(node)) return;
    const [start = 0, end = 0] = node.range ?? [];
    if (yaml.isAlias(node)) return vetAlias(node, start);
    const sizeBefore = size;
    // An alias inside its own anchor stands for text without end.
    if (node.anchor) anchorSizes.set(node.anchor, Infinity);
    if (yaml.isMap(node)) refuseDuplicateKeys(yaml, node, refuse);
    if (yaml.isCollection(node)) node.items.forEach(vet);
    else keepSpelling(node);
    if (strict && yaml.isScalar(node) && node.type === 'PLAIN') refuseSlips(node, refuse);
    if (node.anchor) anchorSizes.set(node.anchor, end - start + size - sizeBefore);
  };
  vet(root);
}

function refuseDuplicateKeys(yaml: typeof YAML, { items }: YAML.YAMLMap, refuse: Refuse): void {
  const seen = new Set<string | undefined>();
  for (const { key } of items) {
    // A merge key, `<<`, has a symbol for its value, and may come again.
    if (!yaml.isScalar(key) || typeof key.value === 'symbol') continue;
    if (seen.has(key.source))
      refuse(
        key.range?.[0] ?? 0,
        `duplicate key "${key.source}"`,
        'Keep one. A new item of a list starts with "- ".',
      );
    seen.add(key.source);
  }
}

/** Someone who writes `id: 007` or `id: 1.10` means those characters. `numeric` reads them as a number. */
function keepSpelling(scalar: YAML.Scalar): void {
  if (typeof scalar.value === 'number' && String(scalar.value) !== scalar.source)
    scalar.value = scalar.source;
}

function refuseSlips({ source = '', comment, range }: YAML.Scalar, refuse: Refuse): void {
  const [start = 0] = range ?? [];
  if (/^(“[^“”]*”|‘[^‘’]*’)$/.test(source))
    refuse(
      start,
      'curly quotes do not quote text in YAML',
      'Type straight quotes in their place, or around them.',
    );
  const [reference] = /^\d+/.exec(comment ?? '') ?? [];
  if (reference)
    refuse(
      start,
      `"#${reference}" starts a comment, which cuts the text short`,
      'Put quotes around the text, or a space after the "#".',
    );
}
