import { likeness, wordsOf } from './likeness.ts';
import { hasAssertion, parseBlocks, withoutComments, type Test } from './parse-tests.ts';

const ALIKE_LINES = 0.7;
const LEAST_SHARE_OF_LINES = 2 / 3;

/**
 * Those of the tests that are `gone` whose lines live on, in a test that is `running` or in a helper that
 * one calls. Work that ends with fewer assertions than it found has merged nothing.
 */
export function findMergedTests(
  gone: readonly Test[],
  running: readonly Test[],
  edits: readonly { before?: string; after?: string }[],
): Set<Test> {
  if (gone.length === 0) return new Set();
  const [before = [], after = []] = (['before', 'after'] as const).map((side) =>
    edits.flatMap((edit) => linesOf(withoutComments(edit[side]))),
  );
  if (after.filter(hasAssertion).length < before.filter(hasAssertion).length) return new Set();

  const called = wordsOf(running.map(({ text }) => text).join('\n'));
  const helpers = edits
    .flatMap((edit) => parseBlocks(edit.after))
    .filter(({ name }) => name && called.has(name));
  const [live, freed] = [[...running, ...helpers], gone].map((parts) =>
    parts.flatMap(({ text }) => linesOf(text)),
  );
  const gained = [...new Set(without(live ?? [], without(before, freed ?? [])))].map((line) => wordsOf(line));
  const livesOn = (line: string): boolean => {
    const words = wordsOf(line);
    return gained.some((other) => likeness(words, other) >= ALIKE_LINES);
  };
  return new Set(
    gone.filter(({ text, isBare }) => {
      const body = linesOf(text).slice(isBare ? 0 : 1);
      const assertions = body.filter(hasAssertion);
      return (
        assertions.length > 0 &&
        assertions.every(livesOn) &&
        body.filter(livesOn).length >= LEAST_SHARE_OF_LINES * body.length
      );
    }),
  );
}

function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => (/\w/.test(line) ? line.trim() : []));
}

/** Each of the `taken` lines removes one that is equal. */
function without(lines: readonly string[], taken: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of taken) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return left <= 0;
  });
}
