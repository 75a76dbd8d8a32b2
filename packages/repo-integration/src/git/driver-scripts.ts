import { existsSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { shellWord } from '@tasuki/run-system';
import type { Checkout } from './checkout.ts';
import { fieldsOf, git } from './git.ts';

const DRIVERS = String.raw`^(filter\..*\.(clean|smudge|process)|merge\..*\.driver|diff\..*\.textconv)$`;
const WORD = /"[^"]*"(?!\S)|'[^']*'(?!\S)|\S+/g;

/**
 * Git starts a filter or a driver in the folder that it works in, outside the sandbox. So where the user's config
 * names a script by a relative path, the checkout that this gives names the user's copy, and never an agent's.
 */
export async function withUsersDriverScripts(checkout: Checkout): Promise<Checkout> {
  const listed = await git(checkout, ['config', '-z', '--get-regexp', DRIVERS], { accept: [1] });
  // The last value of a key counts.
  const commands = new Map(
    fieldsOf(listed).map((entry) => {
      const [key = '', ...lines] = entry.split('\n');
      return [key, lines.join('\n')];
    }),
  );
  const settings = [...commands].flatMap(([key, command]) => {
    const changed = withAbsolutePaths(command, checkout.cwd);
    return changed === command ? [] : `${quoted(key)}=${quoted(changed)}`;
  });
  if (settings.length === 0) return checkout;
  const all = [checkout.env.GIT_CONFIG_PARAMETERS ?? '', ...settings].join(' ').trim();
  return { ...checkout, env: { ...checkout.env, GIT_CONFIG_PARAMETERS: all } };
}

function withAbsolutePaths(command: string, top: string): string {
  return command.replace(WORD, (word, at: number) => {
    const path = word.replace(/^(["'])(.*)\1$/, '$2');
    // A bare program is found on the PATH, and a bare argument, as in `git-lfs clean`, is rarely a file.
    const isPath = !isAbsolute(path) && (at === 0 ? /\// : /[./]/).test(path);
    const file = resolve(top, path);
    return isPath && existsSync(file) && statSync(file).isFile() ? shellWord(file) : word;
  });
}

/** Git wants the quotes even around a plain word. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
