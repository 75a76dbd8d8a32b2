import { posix } from 'node:path';
import { listFilesAt, readFilesAt, type Checkout } from '@tasuki/repo-integration';
import { foldersAbove } from '../folders-above.ts';

export interface RuleFile {
  path: string;
  text: string;
}

const NAMES = ['AGENTS.md', 'CLAUDE.md'];
const DEEPEST_IMPORT = 5;
const NO_PROGRAM = /^(-.*|\w+=.*|if|then|elif|else|do|while|until|exec|env|npx|uv|run|[!{]|)$/;
const INTERPRETER = /(^|\/)(\.|source|(ba|da|z)?sh|node|tsx|deno|bun|python[\d.]*|ruby|perl|php)$/;

/** The instructions for agents that bear on the files, and what those import with `@PATH`, as `commit` has them. */
export async function readProjectRules(
  checkout: Checkout,
  commit: string,
  files: readonly string[],
): Promise<RuleFile[]> {
  const folders = new Set(['.', ...files.flatMap(foldersAbove)]);
  let paths = [
    ...[...folders].flatMap((folder) => NAMES.map((name) => posix.join(folder, name))),
    '.claude/CLAUDE.md',
    ...(await listFilesAt(checkout, commit, '.claude/rules')).filter((path) => path.endsWith('.md')),
  ];
  const rules: RuleFile[] = [];
  for (let depth = 0; depth <= DEEPEST_IMPORT && paths.length > 0; depth++) {
    const texts = await readFilesAt(
      checkout,
      paths.map((path) => `${commit}:${path}`),
    );
    const found = paths.flatMap((path, n) => (texts[n] ? { path, text: texts[n] } : []));
    rules.push(...found);
    paths = [...new Set(found.flatMap(importsOf))].filter(
      (path) => !rules.some((rule) => rule.path === path),
    );
  }
  return rules;
}

/** Whether an agent's program may take the file for its instructions or its settings, unasked. */
export function steersAgents(path: string): boolean {
  return /(^|\/)((AGENTS|CLAUDE|GEMINI)(\.\w+)?\.md$|\.mcp\.json$|\.(claude|codex|agents|tasuki)\/)/i.test(
    path,
  );
}

/** The programs and scripts that a shell command starts. Files that it only reads are the work to be judged. */
export function scriptsRunBy(command: string): string[] {
  return command.split(/[;&|()`\n]/).flatMap((part) => {
    const [program = '', script = ''] = part.split(/[\s"']+/).filter((word) => !NO_PROGRAM.test(word));
    return INTERPRETER.test(program) ? [program, script] : [program];
  });
}

function importsOf({ path, text }: RuleFile): string[] {
  return Array.from(text.matchAll(/(?:^|\s)@([\w.][\w./-]*\w)/g), ([, name = '']) =>
    posix.join(posix.dirname(path), name),
  ).filter((imported) => !imported.startsWith('..'));
}
