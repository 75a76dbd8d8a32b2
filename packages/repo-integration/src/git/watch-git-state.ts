import type { Checkout } from './checkout.ts';
import { fieldsOf, git } from './git.ts';
import { headOf, readGitFile } from './refs.ts';
import { isPrivate, type Folder } from '../worktree/folder.ts';
import { visibleHeadOf } from '../worktree/inner-git.ts';

export interface GitStateChanges {
  /** Whether the worktree's HEAD is at another commit or on another branch. */
  headMoved: boolean;
  /** Names only, since values may be secrets. */
  settings: string[];
  /** Whether `git config` in the worktree writes the repository's settings. In a private folder it does not. */
  sharesSettings: boolean;
}

/** The user and other tasks share the config, and write these in the course of ordinary work. */
const EVERYDAY =
  /^(branch|submodule|lfs|gui|color|advice|pull|push|fetch|rerere|maintenance|extensions)\.|^core\.repositoryformatversion$/;

/** Notes the repository's git state. The function that it gives says what has changed since. */
export async function watchGitState(
  repo: Checkout,
  worktree: Checkout | Folder,
): Promise<() => Promise<GitStateChanges>> {
  const readConfig = (): string =>
    `${readGitFile(worktree.commonDir, 'config')}\n${readGitFile(worktree.gitDir, 'config.worktree')}`;
  const readHead = async (): Promise<string> =>
    JSON.stringify(await ('inner' in worktree ? visibleHeadOf(worktree) : headOf(worktree)));
  const [config, head] = [readConfig(), await readHead()];
  return async () => ({
    // A HEAD that git can no longer read has certainly changed.
    headMoved: (await readHead().catch(() => undefined)) !== head,
    settings: await changedSettings(repo, config, readConfig()),
    sharesSettings: !('inner' in worktree && isPrivate(worktree)),
  });
}

async function changedSettings(repo: Checkout, oldText: string, newText: string): Promise<string[]> {
  if (oldText === newText) return [];
  const [before, after] = [await parseConfig(repo, oldText), await parseConfig(repo, newText)];
  const isNewRemote = (name: string): boolean =>
    /^remote\..*\.(url|fetch|gh-resolved)$/.test(name) && !before.has(name);
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name) !== after.get(name) && !EVERYDAY.test(name) && !isNewRemote(name),
  );
}

async function parseConfig(repo: Checkout, text: string): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  // In its own process group, so that a Ctrl-C here cannot cost the answer that the agent has just given.
  const listing = await git(repo, ['config', '--file=-', '--list', '-z'], {
    input: text,
    ownProcessGroup: true,
  });
  for (const entry of fieldsOf(listing)) {
    const [name = ''] = entry.split('\n');
    values.set(name, `${values.get(name) ?? ''}\0${entry}`);
  }
  return values;
}
