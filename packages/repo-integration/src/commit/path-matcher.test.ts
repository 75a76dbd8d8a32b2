import { expect, test } from 'vitest';
import { pathMatcher } from './path-matcher.ts';

const paths = ['README.md', 'docs/a.md', 'docs/.hidden/b.txt', 'docs2/c.md', 'app/(shop)/[id].tsx'];

test.each([
  [[], []],
  [['.'], paths],
  [['./docs/'], ['docs/a.md', 'docs/.hidden/b.txt']],
  [['*.md'], ['README.md']],
  [
    ['**/*.md', '!docs'],
    ['README.md', 'docs2/c.md'],
  ],
  [['app/(shop)/[id].tsx'], ['app/(shop)/[id].tsx']],
])('%j matches %j', (patterns, matched) => {
  expect(paths.filter(pathMatcher(patterns))).toEqual(matched);
});
