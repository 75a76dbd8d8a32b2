import { MAKEFILES, recipesOf } from '@tasuki/pipeline-runner/internal';
import type { Folder } from './folder.ts';
import type { Toolchain } from './toolchain.ts';

/** By toolchain: the words by which a recipe runs the same tests. */
const RUNNERS: [toolchain: RegExp, words: RegExp][] = [
  [/^(?:npm|pnpm|yarn|bun)$/, /\b(?:npm|npx|pnpm|yarn|bun|node|node_modules|jest|vitest|mocha)\b/i],
  [/^(?:uv|poetry|python)$/, /\b(?:py\.?test|python[\d.]*|unittest|uv|poetry|tox|nox|coverage)\b/i],
  [/^cargo$/, /\bcargo\b/i],
  [/^go$/, /\b(?:go|gotest\w*|gocmd|ginkgo)\b/i],
  [/^(?:maven|gradle)$/, /\b(?:mvn|gradle)w?\b/i],
  [/^(?:ruby|rails)$/, /\b(?:bundle|rake|rspec|rails)\b/i],
];

/** Beside other toolchains, a Makefile counts only if it runs tests that they do not. */
export function findMake(top: Folder, others: readonly Toolchain[]): Toolchain[] {
  const folders = top.projects(/(?:^|\/)(?:GNUmakefile|[mM]akefile)$/);
  const withTests = folders.flatMap((folder) => {
    const text = MAKEFILES.map((name) => folder.read(name)).find(Boolean) ?? '';
    const target = ['test', 'tests', 'check'].find((name) =>
      new RegExp(`^(?:[\\w.-]+ +)*${name}(?: +[\\w.-]+)* *::?(?![:=])`, 'm').test(text),
    );
    return target ? { folder, target, recipe: recipesOf(text, [target]).join('\n').trim() } : [];
  });
  const tested = others.filter(({ tests }) => tests.length > 0);
  const known = RUNNERS.filter(([toolchain]) => tested.some(({ name }) => toolchain.test(name)));
  const isOwn = (recipe: string): boolean =>
    recipe !== '' && !/\bdocker\b/.test(recipe) && !known.some(([, words]) => words.test(recipe));
  return withTests
    .filter(({ folder }) => !withTests.some((other) => other.folder.holds(folder)))
    .filter(({ recipe }) => tested.length === 0 || isOwn(recipe))
    .map(({ folder, target }) => ({
      name: 'make',
      folder,
      manifests: [...MAKEFILES],
      programs: ['make'],
      tests: [{ command: `make ${target}` }],
    }));
}
