import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Checkout } from '@tasuki/repo-integration';
import { complaintOf, git, runGit } from '@tasuki/repo-integration/internal';
import { TasukiError } from '@tasuki/run-contracts';
import { listFolder, singleLine } from '@tasuki/run-system';
import { BRANCH_STEM } from '../../../workspaces/names.ts';
import type { RemoteTarget } from './find-remote.ts';

interface Access {
  /** The forge's web address. */
  site: string;
  token: string | undefined;
  /** How long a transfer may stand still. */
  patienceS: number;
  mask: (text: string) => string;
}

const FETCH = [
  'fetch',
  '--quiet',
  '--no-tags',
  '--no-recurse-submodules',
  '--no-write-fetch-head',
  '--no-auto-maintenance',
];
const PUSH = ['push', '--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
/** It gets the token from its environment, which no hook shares, since Tasuki's own git runs none. */
const HELPER = `!f() { test "$1" = get && printf 'username=x-access-token\\npassword=%s\\n' "$TASUKI_FORGE_TOKEN"; :; }; f`;
const FAULTS = [1, 2, 128];

/** The remote's branches. It moves only their copies under `refs/remotes`, and forces no push. */
export class Remote {
  readonly name: string;
  readonly target: string;
  readonly #checkout: Checkout;
  readonly #settings: string[];
  readonly #mask: Access['mask'];
  #tips = new Map<string, string>();

  constructor(checkout: Checkout, { name, target, url }: RemoteTarget & { url: string }, access: Access) {
    const { origin, hostname } = (/^https?:/.test(url) && URL.canParse(url) && new URL(url)) || {};
    const token = hostname === new URL(access.site).hostname ? access.token : undefined;
    // The empty value drops the user's own helpers, which would store the token.
    const credentials = token ? ['credential.helper=', `credential.${origin}.helper=${HELPER}`] : [];
    this.name = name;
    this.target = target;
    this.#checkout = { ...checkout, env: { ...checkout.env, TASUKI_FORGE_TOKEN: token } };
    this.#settings = [
      ...credentials,
      'http.lowSpeedLimit=1',
      `http.lowSpeedTime=${access.patienceS}`,
    ].flatMap((setting) => ['-c', setting]);
    this.#mask = access.mask;
  }

  /** As last fetched. */
  tipOf(branch: string): string | undefined {
    return this.#tips.get(branch);
  }

  /** Fetches the target, the tasks' branches, and `others` if they exist. A shallow clone gets their history too. */
  async fetch(others: readonly string[]): Promise<void> {
    const prefix = `refs/remotes/${this.name}/`;
    const patterns = [this.target, `${BRANCH_STEM}/*`, ...others.map((branch) => `${branch}*`)];
    const specs = patterns.map((pattern) => `+refs/heads/${pattern}:${prefix}${pattern}`);
    const send = (): Promise<string> => {
      const depth = existsSync(join(this.#checkout.commonDir, 'shallow')) ? ['--unshallow'] : [];
      return this.#talk(
        [...FETCH, '--prune', '--no-prune-tags', ...depth, this.name, ...specs],
        `${this.target} could not be fetched from`,
      );
    };
    // Another process may be fetching the same refs.
    await send().catch((error: unknown) =>
      /lock|unshallow|shallow file/.test(String(error)) ? send() : Promise.reject(error as Error),
    );
    const listing = await git(this.#checkout, ['for-each-ref', '--format=%(refname) %(objectname)', prefix]);
    this.#tips = new Map(
      listing.split('\n').map((line) => line.slice(prefix.length).split(' ') as [string, string]),
    );
  }

  /** A forge keeps the head of a pull request that is over, even when its branch is gone or has moved on. */
  async finalHeadOf(number: number, { closedAt = 0 }: { closedAt?: number }): Promise<string> {
    const ref = `refs/tasuki/pulls/${number}-${closedAt}`;
    const read = (): Promise<string> =>
      git(this.#checkout, ['rev-parse', '--verify', '--quiet', ref], { accept: [1] });
    const known = await read();
    if (!known)
      await this.#talk(
        [...FETCH, this.name, `+refs/pull/${number}/head:${ref}`],
        `#${number} could not be fetched from`,
      );
    return known || read();
  }

  /** Sends nothing. */
  async requirePushRight(): Promise<void> {
    const spec = `${this.tipOf(this.target)}:refs/heads/${BRANCH_STEM}/_trial`;
    await this.#talk([...PUSH, '--dry-run', this.name, spec], 'nothing can be pushed to');
  }

  /** `moved`: the branch has commits that this one lacks. */
  async push(commit: string, branch: string): Promise<'pushed' | 'moved'> {
    const what = `${branch} could not be pushed to`;
    // This is the work of LFS's pre-push hook.
    if (listFolder(join(this.#checkout.commonDir, 'lfs', 'objects')).length > 0)
      await this.#talk(['lfs', 'push', this.name, commit], what);
    const output = await this.#talk(
      [...PUSH, this.name, `${commit}:refs/heads/${branch}`],
      what,
      /\t\[rejected\]/,
    );
    if (output.includes('\t[rejected]')) return 'moved';
    this.#tips.set(branch, commit);
    return 'pushed';
  }

  async #talk(args: readonly string[], failure: string, answer?: RegExp): Promise<string> {
    const result = await runGit(this.#checkout, [...this.#settings, ...args], {
      accept: FAULTS,
      ownProcessGroup: true,
    });
    if (result.code === 0 || answer?.test(result.stdout)) return result.stdout;
    const refusal = /\t(\[remote .*)/.exec(result.stdout)?.[1] ?? '';
    const why = this.#mask(
      singleLine(`${complaintOf(result)} ${refusal}`).replace(/\/\/[^/\s]*@/g, '//'),
    ).slice(0, 600);
    throw new TasukiError('forge_failed', `${failure} ${this.name}: ${why}`, {
      hint: 'Nothing is lost. Mend that, and run again.',
    });
  }
}
