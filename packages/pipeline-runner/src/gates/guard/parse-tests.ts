// Tests are found by the look of their lines. That is rough, and needs no parser for any language.

export interface Test {
  name: string;
  /** From its decorators to the next test, helper or group, without comments. */
  text: string;
  /** Its first line, among those that are no comment. */
  from: number;
  /** One assertion of a plain script. */
  isBare?: boolean;
}

/** A function, or a group of tests, which has no name. Its lines run `from` its decorators up `to` its end. */
export interface Block {
  name?: string;
  text: string;
  from: number;
  to: number;
}

const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kts?|scala|groovy|cs|php|swift|exs?|dart|c|cc|cpp|bats)$/;
const TEST_NAME =
  /(?:^|\/)(?:test_[^/]*|tests?|[^/]*[._-](?:test|spec)s?|[^/]*[a-z\d](?:Tests?|Spec|IT))\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|specs?|e2e)\//;
const DATA_FOLDER = /(?:^|\/)(?:_*fixtures?_*|testdata|node_modules|vendor)\//;

const DECLARATIONS = [
  /^\s*(?:await )?(?:t\.|Deno\.)?[xf]?(?:it|test|specify|scenario)(?:\.(?:skip|only|todo|fails|failing|fixme|concurrent|serial|sequential|each|for|skipIf|runIf))*(?:\s*[(<`]|\s+['"])/,
  /^\s*(?:async )?def (test\w*)/,
  /^func (?:\(.*?\) )?((?:Test|Fuzz|Example)\w*)\(/,
  /^\s*(?:public )?(?:function|func) (test\w*)\(/,
  /^\s*(?:#\[(?:\w+::)?(?:test|rstest)\b|@(?:Test|ParameterizedTest|test)\b|\[(?:Fact|Theory|Test|TestMethod)\b)/,
  /^\s*(?:TEST(?:_F|_P|_CASE)?|t\.Run)\((.*?)(?:\)|, func)/,
];
const NAME = /\b(?:fn|void|fun|Task|function) +(\w+|`.*?`)|(['"`])(.+?)(?<!\\)\2/;
const HELPER =
  /^\s*(?:export )?(?:async )?(?:(?:func(?: \(.*?\))?|function\*?|def) (\w+)|const (\w+) = (?:async )?(?:\(.*|\w+ )=>)|^(?:type|var) (\w+)/;
const GROUP = /^\s*(?:(?:RSpec\.|test\.)?x?(?:describe|suite|context)\b[.( ]|(?:\w+ )*class \w)/;
const DECORATOR = /^\s*(?:@|#\[)/;
const ASSERTION =
  /\b(?:assert|expect|should|require\.[A-Z]|must_|refute|verify|t\.(?:Error|Fatal|Fail|is|not|ok|true|false|equal|deepEqual|throws))|\.raises\(/i;

/** Named as runners expect of a file of tests. */
export function isTestName(path: string): boolean {
  return CODE.test(path) && TEST_NAME.test(path);
}

export function isTestPath(path: string): boolean {
  return CODE.test(path) && (TEST_NAME.test(path) || TEST_FOLDER.test(path)) && !DATA_FOLDER.test(path);
}

export function holdsTests(path: string, text: string | undefined): boolean {
  return parseTests(path, text).length > 0;
}

export function hasAssertion(text: string): boolean {
  return ASSERTION.test(text);
}

/** In a plain script that declares no tests, each assertion is one. */
export function parseTests(path: string, text: string | undefined): Test[] {
  const lines = withoutComments(text).split('\n');
  const declared = lines.flatMap((line, at) => {
    const match = DECLARATIONS.map((declaration) => declaration.exec(line)).find(Boolean);
    return match ? { at, from: startOf(lines, at), name: match[1] } : [];
  });
  if (declared.length === 0) {
    const isScript = isTestName(path) || /(?:^|\/)tests?\/[^/]+$/.test(path);
    return lines.flatMap((line, from) =>
      isScript && hasAssertion(line) && !isImport(line)
        ? { name: line.trim(), text: line, from, isBare: true }
        : [],
    );
  }
  const blocks = parseBlocks(text);
  return declared.map(({ at, from, name }, n) => {
    const next = blocks.find((block) => block.from > at && indent(lines[block.from]) <= indent(lines[at]));
    const to = Math.min(declared[n + 1]?.from ?? lines.length, next?.from ?? lines.length);
    const rest = lines.slice(at, to).join('\n');
    // A table of cases comes before the name.
    const [, word, , quoted] = NAME.exec(rest.replace(/^.*\.(?:each|for)\b[^]*?\)\(/, '')) ?? [];
    return {
      name: name ?? word ?? quoted ?? lines[at]?.trim() ?? '',
      text: lines.slice(from, to).join('\n'),
      from,
    };
  });
}

/** A block ends where its indentation does. */
export function parseBlocks(text: string | undefined): Block[] {
  const lines = withoutComments(text).split('\n');
  const isDeclaration = (line: string = ''): boolean => DECLARATIONS.some((one) => one.test(line));
  return lines.flatMap((line, at) => {
    const helper = HELPER.exec(line);
    if (!helper && !GROUP.test(line)) return [];
    const from = startOf(lines, at);
    // An annotation above a function may be what makes it a test.
    if (isDeclaration(line) || (DECORATOR.test(lines[from - 1] ?? '') && isDeclaration(lines[from - 1])))
      return [];
    let to = at + 1;
    while (to < lines.length && (/^\s*(?:$|[)\]])/.test(lines[to] ?? '') || indent(lines[to]) > indent(line)))
      to++;
    return { name: helper?.slice(1).find(Boolean), text: lines.slice(from, to).join('\n'), from, to };
  });
}

/** A test that is commented out is gone. */
export function withoutComments(text: string = ''): string {
  return text
    .replace(/^[ \t]*\/\*[^]*?(?:\*\/|(?![^]))/gm, '')
    .split('\n')
    .filter((line) => !/^\s*(?:\/\/(?!go:build)|#(?!\[|!))/.test(line))
    .join('\n');
}

function isImport(line: string): boolean {
  return /^\s*(?:import|from|use)\b|^\s*(?:const|let|var)\b.*=\s*require\([^)]*\)[.\w]*;?\s*$/.test(line);
}

/** The first of the decorators above a declaration, which may each take several lines. */
function startOf(lines: readonly string[], at: number): number {
  let start = at;
  for (let above = at - 1; indent(lines[above]) >= indent(lines[at]); above--) {
    const line = lines[above] ?? '';
    if (indent(line) > indent(lines[at]) || /^\s*[)\]]/.test(line)) continue;
    if (!DECORATOR.test(line) || DECLARATIONS.some((declaration) => declaration.test(line))) break;
    start = above;
  }
  return start;
}

function indent(line: string = ''): number {
  return line.search(/\S/);
}
