import { clipEnd } from '../../text/clip.ts';
import { likeness, wordsOf } from './likeness.ts';
import { findMergedTests } from './merged-tests.ts';
import {
  hasAssertion,
  isTestName,
  parseBlocks,
  parseTests,
  withoutComments,
  type Block,
  type Test,
} from './parse-tests.ts';

/** A side that is absent has no such file. */
export interface FileEdit {
  path: string;
  before?: string;
  after?: string;
}

export interface Weakening {
  path: string;
  /** Completes "the work …". */
  what: string;
}

type Placed = Test & { path: string; words: Set<string> };

/** The share of their words that two tests must have in common, to be one test under two names. */
const ALIKE = 0.5;
const MOST_NAMED = 3;

const SKIPS_ONE =
  /\b(?:it|test|specify|t|this|ctx|context)(?:\.\w+)*\.(?:skip|skipIf|runIf|todo|fixme|fails|failing|Skip|Skipf|SkipNow)\b|^\s*x(?:it|test|specify)\b|\b(?:it|test|describe|suite)\(\s*(?:[\w"]+,\s*)?\{[^{}]*\b(?:skip|todo): *(?!false)\S|\b(?:pytest|mark|unittest)\.(?:skip|xfail|importorskip|expectedFailure)|\b(?:skipTest|SkipTest|markTestSkipped|GTEST_SKIP|XCTSkip)|^\s*(?:@(?:skip|Disabled|Ignore|tag :skip)|#\[(?:cfg_attr\(.*)?ignore|\[Ignore|(?:skip|pending)(?:\s*$|\s*\(| ""))|\bSkip *= *""/gm;
const SKIPS_MANY =
  /\b(?:describe|suite)(?:\.\w+)*\.(?:skip|skipIf|runIf|todo)\b|^\s*x(?:describe|context)\b|^pytestmark\b.*(?:skip|xfail)|^\/\/go:build\b|^\s*(?:process|sys|os)\.[eE]xit\(0?\)|__test__ *= *False/gm;
/** These reach beyond their own file, even from a new one. */
const SKIPS_OTHERS =
  /\b(?:it|test|describe|suite|context)(?:\.\w+)*\.only\b|^\s*f(?:it|describe)\s*\(""|\bcollect_ignore|\bpytest_(?:ignore_collect|collection_modifyitems)\b/gm;

/** Tests that no longer run, or no longer assert. One that was renamed, moved, merged or edited is not lost. */
export function lostTests(edits: readonly FileEdit[]): Weakening[] {
  const side = (name: 'before' | 'after'): Placed[] =>
    edits.flatMap(({ path, [name]: text }) =>
      parseTests(path, text).map((test) => ({ ...test, path, words: wordsOf(test.text) })),
    );
  const [before, after] = [side('before'), side('after')];
  const heirs = pairUp(before, after);
  const kept = new Set(heirs.values());
  const running = after.filter(({ path, text }) => isFound(path) && count(SKIPS_ONE, text) === 0);
  const merged = findMergedTests(
    before.filter((test) => !heirs.has(test)),
    running,
    edits,
  );

  return edits.flatMap((edit) => {
    const { path } = edit;
    const own = before.filter((test) => test.path === path);
    const those = (verb: string, isSo: (test: Placed, heir?: Placed) => boolean): string[] => {
      const tests = own.filter((test) => isSo(test, heirs.get(test)));
      return tests.length > 0 ? [`${verb} ${describeTests(tests)}`] : [];
    };
    const now = after.filter((test) => test.path === path);
    const tests = { old: now.filter((test) => kept.has(test)), fresh: now.filter((test) => !kept.has(test)) };
    const moved = [...heirs].flatMap(([test, heir]) => (heir.path === path ? test.path : []));
    const sources = edits.filter((other) => other === edit || moved.includes(other.path));
    const found = [
      ...those('deletes', (test, heir) => !heir && !merged.has(test)),
      ...those('skips', (test, heir) => !!heir && count(SKIPS_ONE, heir.text) > count(SKIPS_ONE, test.text)),
      ...those('empties', (test, heir) => !!heir && !test.isBare && isEmptied(test, heir)),
      ...(skipsMore(edit, sources, tests) ? ['skips tests'] : []),
      ...(own.length === 0 && isDeletedWhole(edit, edits) ? ['deletes the tests'] : []),
    ];
    return found.length > 0 ? { path, what: found.join(' and ') } : [];
  });
}

/** Finds what has become of each earlier test: by its name in its own file, then by its name, then by its text. */
function pairUp(before: readonly Placed[], after: readonly Placed[]): Map<Placed, Placed> {
  const [heirs, free] = [new Map<Placed, Placed>(), new Set(after)];
  const rounds: ((old: Placed, other: Placed) => boolean)[] = [
    (old, other) => old.path === other.path && old.text === other.text,
    (old, other) => old.path === other.path && old.name === other.name,
    (old, other) => old.name === other.name,
    (old, other) => likeness(old.words, other.words) >= ALIKE,
    // A changed assertion is not judged, in a script as in a test.
    (old, other) => old.path === other.path && !!old.isBare && !!other.isBare,
  ];
  for (const fits of rounds) {
    for (const old of before.filter((test) => !heirs.has(test))) {
      let best: { heir: Placed; score: number } | undefined;
      for (const heir of free) {
        if (!fits(old, heir) || (isTestName(old.path) && !isFound(heir.path))) continue;
        const score = likeness(old.words, heir.words);
        if (!best || score > best.score) best = { heir, score };
      }
      if (best && free.delete(best.heir)) heirs.set(old, best.heir);
    }
  }
  return heirs;
}

/** A runner would not find a test that has moved to a file of another kind of name. */
function isFound(path: string): boolean {
  return isTestName(path) || path.endsWith('.rs');
}

/** Assertions that have moved into a helper leave a call behind. */
function isEmptied(test: Test, heir: Test): boolean {
  const bodyOf = ({ text }: Test): string => code(text).replace(/^[^]*?(?:[{:]|\bdo\b)/, '');
  const returnsAtOnce = (one: Test): boolean =>
    /^\s*return;?\s*$/m.test(bodyOf(one).trimStart().split('\n', 1)[0] ?? '');
  if (returnsAtOnce(heir) && !returnsAtOnce(test)) return true;
  const callsIn = (one: Test): string[] => bodyOf(one).match(/\w+(?=\()/g) ?? [];
  const earlier = new Set(callsIn(test));
  return (
    hasAssertion(bodyOf(test)) &&
    !hasAssertion(bodyOf(heir)) &&
    callsIn(heir).every((call) => earlier.has(call))
  );
}

/** `sources` are the files that its tests came from. A skip of new tests alone loses nothing. */
function skipsMore(
  { path, after }: FileEdit,
  sources: readonly FileEdit[],
  tests: Record<'old' | 'fresh', readonly Test[]>,
): boolean {
  const earlier = (marks: RegExp, part: (path: string, text: string) => string = (_, text) => text): number =>
    sources.reduce((sum, one) => sum + count(marks, part(one.path, withoutComments(one.before))), 0);
  if (count(SKIPS_OTHERS, withoutComments(after)) > earlier(SKIPS_OTHERS)) return true;
  if (tests.old.length === 0) return false;

  const concerns = ({ name, from, to }: Block, test: Test): boolean =>
    name ? wordsOf(test.text).has(name) : from < test.from && test.from < to;
  const blocks = parseBlocks(after).filter(
    (block) =>
      tests.fresh.some((test) => concerns(block, test)) && !tests.old.some((test) => concerns(block, test)),
  );
  const text = withoutLines(withoutComments(after), blocks);
  return (
    count(SKIPS_MANY, text) > earlier(SKIPS_MANY) ||
    count(SKIPS_ONE, outsideTests(path, text)) > earlier(SKIPS_ONE, outsideTests)
  );
}

function outsideTests(path: string, text: string): string {
  return withoutLines(text, parseTests(path, text));
}

function withoutLines(text: string, parts: readonly Pick<Block, 'from' | 'text'>[]): string {
  const lines = text.split('\n');
  for (const part of parts) lines.fill('', part.from, part.from + part.text.split('\n').length);
  return lines.join('\n');
}

/** For a file of tests in a style that is not known here. */
function isDeletedWhole({ path, before, after }: FileEdit, edits: readonly FileEdit[]): boolean {
  if (!isTestName(path) || !before?.trim() || withoutComments(after).trim()) return false;
  const words = wordsOf(before);
  return !edits.some(
    (other) =>
      other.before === undefined && isTestName(other.path) && likeness(words, wordsOf(other.after)) >= ALIKE,
  );
}

function count(marks: RegExp, text: string): number {
  return code(text).match(marks)?.length ?? 0;
}

/** With each string made empty. */
function code(text: string): string {
  return text.replace(/(['"`])(?:\\.|(?!\1)[^\\\n])*\1/g, '""');
}

function describeTests(tests: readonly Test[]): string {
  const names = tests.slice(0, MOST_NAMED).map(({ name }) => `"${clipEnd(name, 80)}"`);
  const more = tests.length > MOST_NAMED ? ` and ${tests.length - MOST_NAMED} more` : '';
  return `the test${tests.length > 1 ? 's' : ''} ${names.join(', ')}${more}`;
}
