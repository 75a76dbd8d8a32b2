import { noteInLedger, type Checkout } from '@tasuki/repo-integration';
import { git, mergeTrees, runGit, type TreeMerge } from '@tasuki/repo-integration/internal';

/** A commit that is never pushed needs no identity of the user's, and is the same each time. */
const NOBODY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Tasuki'],
    [`GIT_${role}_EMAIL`, 'tasuki@example.invalid'],
  ]),
) as NodeJS.ProcessEnv;
const EPOCH = { GIT_AUTHOR_DATE: '@86400 +0000', GIT_COMMITTER_DATE: '@86400 +0000' };
const MOST_REMEMBERED = 20_000;

/** Questions about commits, by their ids. The answers never change, so a poll that finds nothing new starts no git. */
export class Commits {
  readonly #checkout: Checkout;
  readonly #known = new Map<string, Promise<unknown>>();

  constructor(checkout: Checkout) {
    this.#checkout = { ...checkout, env: { ...checkout.env, ...NOBODY } };
  }

  /** False also if `ancestor` was never fetched. */
  async holds(commit: string, ancestor: string): Promise<boolean> {
    const args = ['merge-base', '--is-ancestor', ancestor, commit];
    return (
      commit === ancestor ||
      this.#once(args, async () => (await runGit(this.#checkout, args, { accept: [1, 128] })).code === 0)
    );
  }

  async anyHolds(commits: readonly string[], ancestor: string): Promise<boolean> {
    for (const commit of commits) if (await this.holds(commit, ancestor)) return true;
    return false;
  }

  /** Those that `tip` holds. It takes two processes, however many there are. */
  heldBy(tip: string, commits: readonly string[]): Promise<Set<string>> {
    return this.#once(['held', tip, ...commits], async () => {
      if (commits.length === 0) return new Set();
      const types = await git(this.#checkout, ['cat-file', '--batch-check=%(objectname)'], {
        input: `${commits.join('\n')}\n`,
      });
      const present = types.split('\n').filter((line) => !line.includes(' '));
      const outside = await git(this.#checkout, ['rev-list', '--stdin'], {
        input: `${[...present, `^${tip}`].join('\n')}\n`,
      });
      return new Set(present.filter((commit) => !outside.includes(commit)));
    });
  }

  treeOf(commit: string): Promise<string> {
    return this.#ask('rev-parse', `${commit}^{tree}`);
  }

  /** In epoch ms. */
  async timeOf(commit: string): Promise<number> {
    return 1000 * Number(await this.#ask('rev-list', '-1', '--no-commit-header', '--format=%ct', commit));
  }

  /** The latest commits that `head` shares with any of `others`. */
  async forkPoints(head: string, others: readonly string[]): Promise<string[]> {
    return (await this.#ask('merge-base', '--all', head, ...others)).split('\n').filter(Boolean);
  }

  /** Those of `head` that none of `others` holds, newest first. */
  async ownCommits(head: string, others: readonly string[]): Promise<{ commit: string; message: string }[]> {
    const log = await this.#ask(
      'rev-list',
      '--topo-order',
      '--no-commit-header',
      '--format=%H%n%B%x00',
      head,
      '--not',
      ...others,
    );
    return log.split('\0').flatMap((entry) => {
      const [commit, ...lines] = entry.trim().split('\n');
      return commit ? { commit, message: lines.join('\n') } : [];
    });
  }

  /** One commit that holds them all, or the files in which they conflict. */
  async join([first = '', ...rest]: readonly string[]): Promise<string | { files: string[] }> {
    let joined = first;
    for (const commit of rest) {
      if (await this.holds(commit, joined)) joined = commit;
      else if (!(await this.holds(joined, commit))) {
        const { tree, conflict } = await this.merge(joined, commit);
        if (conflict) return conflict;
        joined = await this.scratch(tree, [joined, commit]);
      }
    }
    return joined;
  }

  merge(ours: string, theirs: string): Promise<TreeMerge> {
    return this.#once(['merge', ours, theirs], () => mergeTrees(this.#checkout, ours, theirs));
  }

  /** Merges what each side has changed since `base`, whatever their histories say. */
  async mergeSince(base: string, ours: string, theirs: string): Promise<TreeMerge> {
    if (theirs === base) return { tree: await this.treeOf(ours) };
    return this.merge(
      await this.scratch(`${ours}^{tree}`, [base]),
      await this.scratch(`${theirs}^{tree}`, [base]),
    );
  }

  scratch(tree: string, parents: readonly string[], message = 'Work in review'): Promise<string> {
    const args = [
      'commit-tree',
      '--no-gpg-sign',
      '-m',
      message,
      ...parents.flatMap((parent) => ['-p', parent]),
      tree,
    ];
    return this.#once(args, () => git({ ...this.#checkout, env: { ...this.#checkout.env, ...EPOCH } }, args));
  }

  /** So that git can tell later on, by the content, whether a merge with a person's own message has been reverted. */
  noteLanding(landing: Parameters<typeof noteInLedger>[1]): Promise<void> {
    return noteInLedger(
      { ...this.#checkout, branch: landing.branch, signsCommits: false, hooksPath: '' },
      landing,
    );
  }

  #ask(...args: string[]): Promise<string> {
    return this.#once(args, () => git(this.#checkout, args, { accept: [1] }));
  }

  #once<T>(question: readonly string[], ask: () => Promise<T>): Promise<T> {
    if (this.#known.size > MOST_REMEMBERED) this.#known.clear();
    const key = question.join(' ');
    const answer = (this.#known.get(key) as Promise<T> | undefined) ?? ask();
    this.#known.set(key, answer);
    answer.catch(() => this.#known.delete(key));
    return answer;
  }
}
