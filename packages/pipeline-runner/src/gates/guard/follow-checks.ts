import { posix } from 'node:path';
import { parseJsonAs } from '@tasuki/run-system';
import * as z from 'zod';
import { foldersAbove } from '../folders-above.ts';

/** All that the checks' commands lead to, through package scripts, make and shell scripts. */
export interface Reach {
  /** The names of the programs that they run. */
  tools: Set<string>;
  /** The files that they run, or name as a tool's config. Those that they only examine are not among them. */
  files: Set<string>;
  /** Of any `package.json`, since a workspace runs its packages' scripts by name. */
  scripts: Set<string>;
  targets: Set<string>;
}

export const MAKEFILES: readonly string[] = ['GNUmakefile', 'makefile', 'Makefile'];

const SCRIPT_RUNNERS = /^(?:npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all)$/;
const INTERPRETERS = /^(?:(?:ba|z|da)?sh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php)$/;
/** Words after which a command still has to come. */
const PREFIXES =
  /^(?:\w+=.*|-.*|\d+[smh]?|!|if|then|else|do|while|env|cross-env|exec|time|timeout|npx|bunx|uvx?|poetry|pipenv|bundle|run|c8|nyc)$/;
const IN_PACKAGES = /^(?:turbo|lerna|nx|-r|--recursive|-F|--filter|-ws?|--workspaces?|workspaces?)$/;
const CONFIG_FLAGS = /^(?:-c|--config|--rcfile|-f|--file|--require|--import)$/;

const manifestSchema = z.looseObject({ scripts: z.record(z.string(), z.string()).catch({}) });

export interface Checked {
  /** The files that have changed. Of a workspace's packages, only those that hold one are followed. */
  paths: readonly string[];
  /** The checks that run in this repository, and the folder in which they do. */
  commands: readonly string[];
  folder: string;
  /** A file as it is now. It starts no process. */
  peek: (path: string) => string | undefined;
}

export function followChecks({ paths, commands, folder: top, peek }: Checked): Reach {
  const reach: Reach = { tools: new Set(), files: new Set(), scripts: new Set(), targets: new Set() };
  const seen = new Set<string>();

  function follow(script: string | undefined, from: string): void {
    if (!script || seen.has(`${from}\0${script}`)) return;
    seen.add(`${from}\0${script}`);
    let folder = from;
    for (const command of script.replace(/^\s*#.*|\\\n/gm, '').split(/[;&|\n()]+/)) {
      const words = command
        .replace(/["']/g, '')
        .split(/\s+|(?<=^--\w+|\s--\w+)=/)
        .filter(Boolean);
      const start = words.findIndex((word) => !PREFIXES.test(word));
      if (start < 0) continue;
      const [program = '', ...args] = words.slice(start);
      // `seen` cannot end a script that calls itself from ever deeper folders.
      if (program === 'cd' && folder.length < 200) folder = posix.join(folder, args[0] ?? '.');
      else followCommand(program, args, folder);
    }
  }

  function followCommand(program: string, args: string[], folder: string): void {
    const tool = posix.basename(program).replace(/(?<=.)@.*/, '');
    const operands = args.filter((arg) => !arg.startsWith('-'));
    const valueOf = (flag: RegExp): string[] => args.filter((_, n) => flag.test(args[n - 1] ?? ''));
    const inFolder = posix.join(folder, valueOf(/^(?:-C|--prefix|--dir|--cwd)$/)[0] ?? '.');
    reach.tools.add(tool);
    if (program.includes('/')) run(program, folder);
    if (INTERPRETERS.test(tool)) {
      const [inner] = valueOf(/^-(?:m|e?c)$/);
      const file = operands.find(
        (operand) => /[./]/.test(operand) && !valueOf(CONFIG_FLAGS).includes(operand),
      );
      if (inner) follow(args.slice(args.indexOf(inner)).join(' '), folder);
      else if (file && !args.includes('--check')) run(file, folder);
    }
    // To `test`, `grep` and their like, such flags mean something else.
    for (const file of valueOf(CONFIG_FLAGS))
      if (
        /\.(?:[cm]?[jt]s|jsonc?|ya?ml|toml|ini|cfg|mk)$|rc$/.test(file) &&
        !/^(?:test|\[+|grep|rm|cp)$/.test(tool)
      )
        reach.files.add(posix.join(folder, file));
    if (SCRIPT_RUNNERS.test(tool)) {
      // A word after `pnpm` may also be a program.
      for (const operand of operands) reach.tools.add(operand);
      const names = operands.map((operand) => (operand === 't' ? 'test' : operand));
      const packages = [tool, ...args].some((word) => IN_PACKAGES.test(word))
        ? paths.flatMap(foldersAbove)
        : [];
      for (const place of new Set([inFolder, ...packages])) followScripts(names, place);
    }
    if (tool === 'make') {
      const makefile = MAKEFILES.map((name) => peek(posix.join(inFolder, name))).find(Boolean);
      const targets = operands.filter(
        (operand) => !/=|^\d+$/.test(operand) && !valueOf(/^-[Cf]$/).includes(operand),
      );
      // The empty name stands for the first target.
      for (const target of targets.length > 0 ? targets : ['']) reach.targets.add(target);
      follow(recipesOf(makefile ?? '', reach.targets).join('\n'), inFolder);
    }
  }

  function followScripts(names: readonly string[], folder: string): void {
    const scripts = manifestOf(peek(posix.join(folder, 'package.json')))?.scripts ?? {};
    for (const name of names) {
      const stem = name.replace(/\*+$/, '');
      const family = Object.keys(scripts).filter((other) => stem !== name && other.startsWith(stem));
      for (const each of [name, `pre${name}`, `post${name}`, ...family]) {
        reach.scripts.add(each);
        if (Object.hasOwn(scripts, each)) follow(scripts[each], folder);
      }
    }
  }

  function run(file: string, folder: string): void {
    const path = posix.join(folder, file);
    reach.files.add(path);
    const text = peek(path);
    if (/\.(?:ba)?sh$/.test(path) || /^#!.*sh\b/.test(text ?? '')) follow(text, folder);
  }

  for (const command of commands) follow(command, top);
  return reach;
}

export function manifestOf(text: string | undefined): z.infer<typeof manifestSchema> | undefined {
  return parseJsonAs(manifestSchema, text ?? '');
}

/** The commands of these targets and of all that they depend on, with the Makefile's own variables put in. */
export function recipesOf(makefile: string, targets: Iterable<string>): string[] {
  const text = makefile.replaceAll('\\\n', ' ').replace(/^#.*\n/gm, '');
  const variables = new Map([['MAKE', 'make']]);
  for (const [, name = '', sign, value = ''] of text.matchAll(/^(?:export )?(\w+) *([:?+]?)= *(.*)/gm))
    variables.set(name, sign === '+' ? `${variables.get(name) ?? ''} ${value}` : value);
  const expand = (words: string, depth = 3): string =>
    words.replace(/\$[({](\w+)[)}]/g, (whole, name: string) =>
      depth > 0 && variables.has(name) ? expand(variables.get(name) ?? '', depth - 1) : whole,
    );
  const rules = Array.from(
    text.matchAll(/^([^\s.:=][^:=\n]*):(?!=)([^;\n]*);?(.*(?:\n+\t.*)*)/gm),
    (rule) => {
      const [, names = '', needs = '', recipe = ''] = rule.map((part) => expand(part));
      return {
        names: names.trim().split(/\s+/),
        needs: needs.replace(/#.*/, '').match(/\S+/g) ?? [],
        recipe,
      };
    },
  );
  const wanted = new Set(Array.from(targets, (target) => target || rules[0]?.names[0]));
  const recipes: string[] = [];
  for (const target of wanted) {
    for (const { needs, recipe } of rules.filter(({ names }) => names.includes(target ?? ''))) {
      for (const need of needs) wanted.add(need);
      recipes.push(recipe.replace(/^\s*@/gm, ''));
    }
  }
  return recipes;
}
