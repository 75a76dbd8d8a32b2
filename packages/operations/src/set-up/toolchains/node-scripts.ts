import { shellWord } from '@tasuki/run-system';
import { tableOf, valueAt } from './folder.ts';
import type { NodeManager } from './node-managers.ts';

export interface PackageTests {
  commands: string[];
  /** Its `test` script can be run as it is, or it has no tests and no such script. */
  isPlain: boolean;
  /** Its script runs those of a workspace's members. */
  coversMembers: boolean;
  notes: string[];
}

const DOES_NOTHING = /^(?:\s*(?:echo\b(?:"[^"]*"|'[^']*'|[^&;|"'])*|exit \d+|true|false)\s*(?:&&|;|$))*$/;
const FAILS = /^\s*$|(?:^|[&;] *)(?:exit [1-9]\d*|false)\s*$/;
const CALL = /\b(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)?(?: -s| --silent)? ([\w:.-]+)(?: --(?= ))?/g;
const IN_MEMBERS =
  /\b(?:turbo|nx|lerna|wsrun)\b|\bworkspaces (?:foreach|run)\b| (?:--workspaces|-ws|--recursive)\b|\bpnpm\b[^&;|]* -r\b| (?:--filter|-F)[ =]['"]?\*/;
const ONE_SHOT = ['test:ci', 'ci:test', 'test-ci', 'test:run', 'test:once'];
const NOT_A_SUITE = /watch|dev|ui|debug|cov|update|snap|open|bench|setup|prepare/i;
const NEEDS_A_BROWSER = /e2e|cypress|playwright/i;

/** How to run a package's tests so that they end. `CI=1` does that for most, but not against a flag. */
export function testsOf(manifest: unknown, manager: NodeManager): PackageTests {
  const scripts = scriptsOf(manifest);
  const real = Object.keys(scripts).filter((name) => !isPlaceholder(scripts[name] ?? ''));
  const textOf = (name: string): string => expand(scripts[name] ?? '', scripts);
  const ends = (name: string): boolean => real.includes(name) && withoutWatch(textOf(name)) === textOf(name);
  const whole = ['test', ...ONE_SHOT].find(ends) ?? real.find((name) => name === 'test');
  const parts = real.filter((name) => /^test:[^:]+$/.test(name) && !NOT_A_SUITE.test(name));
  const names = whole ? [whole] : parts.filter((name) => !NEEDS_A_BROWSER.test(name));

  const run = (name: string): string =>
    // `bun test` is Bun's own runner, not the script.
    name === 'test' && manager.name !== 'bun'
      ? `${manager.name} test`
      : `${manager.name} run ${shellWord(name)}`;
  const once = (name: string): string =>
    [...(`pre${name}` in scripts ? [run(`pre${name}`)] : []), manager.exec(withoutWatch(textOf(name)))].join(
      ' && ',
    );
  const reached = names.map((name) => `${scripts[name]} ${textOf(name)}`).join(' ');
  const leftOut = parts.filter(
    (name) => NEEDS_A_BROWSER.test(name) && !reached.includes(name) && !reached.includes('test:*'),
  );
  return {
    commands: names.map((name) => (ends(name) ? run(name) : once(name))),
    isPlain: ends('test') || (names.length === 0 && !('test' in scripts)),
    coversMembers: IN_MEMBERS.test(reached),
    notes: [
      ...names.flatMap((name) =>
        ends(name) ? [] : `The script "${name}" watches for changes, so its check is a copy that ends.`,
      ),
      ...names.flatMap((name) =>
        DOES_NOTHING.test(textOf(name)) ? `The script "${name}" runs no test, so any work passes it.` : [],
      ),
      ...leftOut.map((name) => `The script "${name}" is no check, since it may need a browser or a server.`),
    ],
  };
}

/** As `npm init` writes. One that only passes stays a check, and so counts once it has tests. */
function isPlaceholder(text: string): boolean {
  return DOES_NOTHING.test(text) && FAILS.test(text);
}

export function scriptsOf(manifest: unknown): Record<string, string> {
  const entries = Object.entries(tableOf(valueAt(manifest, 'scripts')));
  return Object.fromEntries(
    entries.flatMap(([name, text]) => (typeof text === 'string' ? [[name, text]] : [])),
  );
}

/** With the text of each script that it calls. A call with a manager's own flags is about other packages. */
function expand(text: string, scripts: Record<string, string>, depth = 3): string {
  if (depth === 0 || IN_MEMBERS.test(text)) return text;
  return text.replace(CALL, (call, name: string) =>
    Object.hasOwn(scripts, name) && call !== 'bun test'
      ? expand(scripts[name] ?? '', scripts, depth - 1)
      : call,
  );
}

function withoutWatch(text: string): string {
  return text
    .replace(/ --watch(?:All)?(?:=true)?(?= |$)(?! false)/g, '')
    .replace(/\bvitest (?:watch|dev)\b/g, 'vitest run')
    .replace(/(\b(?:vitest|mocha|ava)\b[^&;|]*) -w(?= |$)/g, '$1')
    .replace(/\bng test\b(?![^&;|]*--(?:no-watch|watch[= ]false))/g, '$& --watch=false')
    .replace(/\bkarma start\b(?![^&;|]*--single-?run)[^&;|]*?(?= *(?:[&;|]|$))/gi, '$& --single-run');
}
