import { posix } from 'node:path';
import { MAKEFILES, manifestOf, recipesOf, type Reach } from './follow-checks.ts';
import { withoutComments } from './parse-tests.ts';

/** Gives the part of a file that decides what a check does. */
type Part = (text: string) => string;

const whole: Part = (text) => text;
const matches =
  (pattern: RegExp): Part =>
  (text) =>
    (text.match(pattern) ?? []).join('\n');
/** Of a TOML or INI file. */
const sectionsOf = (tool: string): Part =>
  matches(new RegExp(`^\\[(?:tool[.:])?${tool}\\b.*(?:\\n(?!\\[).*)*`, 'gm'));

const PYTHON_FILES = /^(?:pyproject\.toml|setup\.cfg|tox\.ini)$/;

/** The files that a tool reads unasked. Of those that also hold everyday settings, only a part counts. */
const CONFIGS: [tool: RegExp, name: RegExp, part: Part][] = [
  [/^vitest$/, /^vite\.config\./, matches(/^( *)test: *\{(?:.*\},?$|[^]*?^\1\})/gm)],
  [/^mocha$/, /^\.mocharc/, whole],
  [/^eslint$/, /^(?:eslint\.config\.|\.eslintrc|\.eslintignore)/, whole],
  [/^oxlint$/, /^\.oxlintrc/, whole],
  [/^biome$/, /^biome\.jsonc?$/, whole],
  [/^prettier$/, /^\.prettierignore$/, whole],
  [
    /^(?:vue-)?tsc$/,
    /^tsconfig.*\.json$/,
    matches(/"(?:strict\w*|no(?!Emit)[A-Z]\w+|checkJs)": *\w+|"exclude": *\[[^\]]*/g),
  ],
  [/^(?:npm|pnpm)$/, /^\.npmrc$/, matches(/^(?:script-shell|node-options)\b.*/gm)],
  [/^pytest$/, /^\.?pytest\.(?:ini|toml)$/, whole],
  [/^pytest$/, PYTHON_FILES, sectionsOf('pytest')],
  [/^ruff$/, /^\.?ruff\.toml$/, whole],
  [/^ruff$/, PYTHON_FILES, sectionsOf('ruff')],
  [/^mypy$/, /^\.?mypy\.ini$/, whole],
  [/^mypy$/, PYTHON_FILES, sectionsOf('mypy')],
  [/^tox$/, PYTHON_FILES, sectionsOf('(?:tox|testenv)')],
  [/^nox$/, /^noxfile\.py$/, whole],
  [
    /^cargo$/,
    /^Cargo\.toml$/,
    matches(/^(?:(?:doctest|test|autotests|harness) *= *false|default-members *=[^\]]*)/gm),
  ],
  [/^golangci-lint$/, /^\.golangci\./, whole],
  [
    /^mvnw?$/,
    /^pom\.xml$/,
    matches(/<(skip|skipTests|skipITs|maven\.test\.\S+|testFailureIgnore|excludes)>[^]*?<\/\1>/g),
  ],
  [
    /^gradlew?$/,
    /^build\.gradle/,
    matches(
      /\b(?:ignoreFailures|enabled *= *false|onlyIf|excludeTestsMatching|excludeTags|exclude[ (]+['"]\*).*/g,
    ),
  ],
  [/^rspec$/, /^\.rspec$/, whole],
  [/^rake$/, /^Rakefile$/, whole],
];

/** A test runner's own config, which ordinary work extends, as with a new folder of tests. */
const RUNNER_CONFIG = /^(vitest|jest|ava|playwright)\.(?:config|workspace)\./;
/** Words with which an addition to one can take tests away, or stand in for the code. */
const NARROWING =
  /exclud|ignor|skip|pattern|match|regex|grep|filter|shard|passWith|alias|mapper|setup|runner|^(?:root|dir|rootDir|roots|testDir|files|exit|!|\/\*)$/i;

const HOOK = /^(?:\.husky|\.githooks)\/[a-z-]+$/;
const HOOK_CONFIG = /^(?:\.?lefthook|\.pre-commit-config)\.ya?ml$/;

/** Keys of `package.json` that configure a tool. */
const MANIFEST_KEYS = { jest: 'jest', mocha: 'mocha', ava: 'ava', eslint: 'eslintConfig' };

export interface UsedPart {
  hasChanged(before: string | undefined, after: string | undefined): boolean;
}

/** Nothing if the checks do not depend on a file of that name. */
export function partThatChecksUse(path: string, reach: Reach): UsedPart | undefined {
  const name = posix.basename(path);
  const uses = (tool: RegExp): boolean => [...reach.tools].some((other) => tool.test(other));
  // A script that was missing had failed its check. A new package is not yet part of any.
  const isComparable = (before?: string, after?: string): boolean =>
    reach.files.has(path)
      ? before !== undefined
      : path === name || (before !== undefined && after !== undefined);
  const used = (...parts: Part[]): UsedPart => ({
    hasChanged: (before, after) =>
      isComparable(before, after) && parts.some((part) => essence(part, before) !== essence(part, after)),
  });

  // A commit hook judges the work as a check does. A new one takes nothing away.
  if (HOOK.test(path) || HOOK_CONFIG.test(path))
    return {
      hasChanged: (before, after) =>
        before !== undefined &&
        (HOOK.test(path) ? essence(whole, before) !== essence(whole, after) : !isOnlyExtended(before, after)),
    };
  if (name === 'package.json' && (reach.scripts.size > 0 || uses(/^(?:jest|mocha|ava|eslint)$/)))
    return {
      hasChanged: (before, after) => isComparable(before, after) && hasManifestChanged(before, after, reach),
    };
  if (MAKEFILES.includes(name) && reach.targets.size > 0)
    return used((text) => recipesOf(text, reach.targets).join('\n'));
  const runner = RUNNER_CONFIG.exec(name)?.[1];
  if (runner && reach.tools.has(runner))
    return { hasChanged: (before, after) => isComparable(before, after) && !isOnlyExtended(before, after) };
  if (reach.files.has(path)) return used(whole);
  const parts = CONFIGS.filter(([tool, file]) => file.test(name) && uses(tool)).map(([, , part]) => part);
  return parts.length > 0 ? used(...parts) : undefined;
}

function isOnlyExtended(before: string | undefined, after: string | undefined): boolean {
  const [old = [], now = []] = [before, after].map(
    (text): string[] => essence(whole, text).match(/\w+|!|(?<= )\/\*/g) ?? [],
  );
  let kept = 0;
  const added: string[] = [];
  for (const word of now) {
    if (word === old[kept]) kept++;
    else added.push(word);
  }
  // A first list of files takes the place of the default, which has them all.
  const isFirstList = (word: string): boolean => /^(?:include|projects)$/.test(word) && !old.includes(word);
  return kept === old.length && !added.some((word) => NARROWING.test(word) || isFirstList(word));
}

/** A script that is new takes nothing away, unless it runs before or after one that was there. */
function hasManifestChanged(before: string | undefined, after: string | undefined, reach: Reach): boolean {
  const [old, now] = [manifestOf(before), manifestOf(after)];
  const differ = (one: unknown, other: unknown): boolean =>
    essence(whole, JSON.stringify(one)) !== essence(whole, JSON.stringify(other));
  const scripts = Object.keys({ ...old?.scripts, ...now?.scripts }).filter(
    (name) =>
      reach.scripts.has(name) && (old?.scripts[name] ?? old?.scripts[name.replace(/^(?:pre|post)/, '')]),
  );
  return (
    scripts.some((name) => differ(old?.scripts[name], now?.scripts[name])) ||
    Object.entries(MANIFEST_KEYS).some(
      ([tool, key]) => reach.tools.has(tool) && differ(old?.[key], now?.[key]),
    )
  );
}

/** Comments, layout and version numbers change nothing that matters here. */
function essence(part: Part, text: string | undefined): string {
  return part(withoutComments(text))
    .replace(/\d+\.\d+\.\d+|(?<=@[\^~v]?|[=>~]=)\d+(?:\.\d+)*/g, '0')
    .replace(/\s+/g, ' ')
    .trim();
}
