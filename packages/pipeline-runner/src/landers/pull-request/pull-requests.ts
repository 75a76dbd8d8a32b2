import { join } from 'node:path';
import {
  openForge,
  type Comment,
  type Forge,
  type Job,
  type PullRequest,
  type Refusal,
  type Reviews,
} from '@tasuki/forge';
import { findCheckout, type Checkout, type GitSite } from '@tasuki/repo-integration';
import { git } from '@tasuki/repo-integration/internal';
import type { ForgeSettings } from '@tasuki/run-contracts';
import { makeRunsDir, secretMask, type SecretMask } from '@tasuki/run-system';
import { branchOf } from '../../workspaces/names.ts';
import { Commits } from './git/commits.ts';
import { findRemote, isTaskBranch } from './git/find-remote.ts';
import { Remote } from './git/remote.ts';
import { markerOfPull } from './markers.ts';
import { Recent } from './recent.ts';
import {
  readForgeRecord,
  writeForgeRecord,
  type ForgeRecord,
  type Pull,
  type Standing,
} from './standings.ts';

export interface SessionOptions {
  checkout: GitSite;
  runsDir: string;
  settings: ForgeSettings;
  repairs: number;
  /** A `status` changes nothing on the forge. A `preview` writes nothing here either. Default: `run`. */
  use?: 'run' | 'status' | 'preview';
  signal?: AbortSignal;
}

/** All that has been written on a pull request. */
export interface Talk {
  comments: Comment[];
  reviews: Reviews;
}

const RIGHTS_LAST_MS = 10 * 60_000;

/** The tasks' pull requests and branches, as last read from the forge and the remote. */
export class PullRequests {
  readonly forge: Forge;
  readonly remote: Remote;
  readonly commits: Commits;
  readonly options: SessionOptions;
  /** It knows the token too. */
  readonly mask: SecretMask;
  /** By commit: its CI jobs, and what the rules had against merging it. The oldest look comes first. */
  readonly looks: Map<string, { jobs: Job[]; obstacle?: { updatedAt: number; refusal?: Refusal } }> =
    new Map();
  readonly #record: ForgeRecord;
  /** The stored record, as this session found it. */
  readonly #found: string | undefined;
  readonly #isSignedIn: boolean;
  readonly #talks = new Recent<Talk>();
  readonly #rights = new Map<string, { until: number; answer: Promise<boolean> }>();
  #turn: Promise<unknown> = Promise.resolve();
  #hasRights = false;

  static async open(options: SessionOptions): Promise<PullRequests> {
    const { runsDir, settings, use = 'run', signal } = options;
    const { checkout } = await findCheckout(options.checkout.cwd, options.checkout.env);
    const found = await findRemote(checkout);
    const url = await git(checkout, ['remote', 'get-url', found.name]);
    const env = { ...checkout.env, ...settings.secrets() };
    if (use !== 'preview') makeRunsDir({ checkout: checkout.cwd, runsDir });
    const { forge, address, token } = await openForge({
      // `insteadOf` may lead to a mirror in a folder.
      remoteUrl: /^(\/|file:)/.test(url) ? await git(checkout, ['config', `remote.${found.name}.url`]) : url,
      kind: settings.kind,
      url: settings.url,
      env,
      cacheDir: use === 'preview' ? undefined : join(runsDir, 'forge', 'replies'),
      quick: use !== 'run',
      signal,
    });
    const mask = secretMask({ ...env, FORGE_TOKEN: token });
    const remote = new Remote(
      checkout,
      { ...found, url },
      { site: address.site, token, patienceS: use === 'run' ? 120 : 10, mask },
    );
    const source = `${address.site}/${address.owner}/${address.repo}${token ? '' : ' without a token'}`;
    return new PullRequests(options, {
      checkout,
      forge,
      remote,
      mask,
      source,
      isSignedIn: token !== undefined,
    });
  }

  private constructor(
    options: SessionOptions,
    parts: Pick<PullRequests, 'forge' | 'remote' | 'mask'> & {
      checkout: Checkout;
      source: string;
      isSignedIn: boolean;
    },
  ) {
    const { source } = parts;
    const stored = readForgeRecord(options.runsDir);
    this.#found = JSON.stringify(stored);
    this.options = options;
    this.forge = parts.forge;
    this.remote = parts.remote;
    this.mask = parts.mask;
    this.commits = new Commits(parts.checkout);
    this.#isSignedIn = parts.isSignedIn;
    this.#record =
      stored?.source === source ? stored : { version: 1, source, asked: [], pulls: [], standings: {} };
  }

  get mayAct(): boolean {
    return (this.options.use ?? 'run') === 'run';
  }

  /** Lists what has changed, and fetches. The first time in a run, it also makes sure of the token's rights. */
  refresh(taskIds: readonly string[] = []): Promise<void> {
    return this.#inTurn(async () => {
      const mustAsk = this.mayAct && !this.#hasRights;
      if (mustAsk) await this.forge.requireRights(this.remote.target);
      await this.#list(taskIds);
      if (this.options.use === 'preview') return;
      // After the list, so that each merge that it tells of is fetched.
      const bases = this.#record.pulls.flatMap(({ state, base }) =>
        state === 'open' && !isTaskBranch(base) ? base : [],
      );
      await this.remote.fetch([...new Set(bases)].filter((base) => base !== this.remote.target));
      if (mustAsk) await this.remote.requirePushRight();
      this.#hasRights = true;
    });
  }

  /** Oldest first. */
  from(branch: string): Pull[] {
    return this.#record.pulls
      .filter((pull) => pull.branch === branch)
      .toSorted((a, b) => a.number - b.number);
  }

  /** The task's open pull request, or else its latest. */
  of(taskId: string): Pull | undefined {
    const all = this.from(branchOf(taskId));
    return all.findLast(({ state }) => state === 'open') ?? all.at(-1);
  }

  /** Takes in a pull request that has just been read or changed. */
  note({ body, isFromApp: _isFromApp, ...rest }: PullRequest): Pull {
    const { hash, checked } = markerOfPull(body) ?? {};
    const known = this.#record.pulls.find(({ number }) => number === rest.number);
    if (known && known.updatedAt > rest.updatedAt) return known;
    const pull = { ...rest, hash: hash ?? known?.hash, checked };
    this.#record.pulls = [...this.#record.pulls.filter((other) => other !== known), pull];
    return pull;
  }

  standingOf(taskId: string): Standing | undefined {
    return Object.hasOwn(this.#record.standings, taskId) ? this.#record.standings[taskId] : undefined;
  }

  save(standings: Record<string, Standing>): Promise<void> {
    Object.assign(this.#record.standings, standings);
    return this.#inTurn(async () => {
      const stored = readForgeRecord(this.options.runsDir);
      // A run that has written meanwhile knows more than a reader does.
      if (!this.mayAct && JSON.stringify(stored) !== this.#found) return;
      // Another process may follow tasks that this one has not heard of.
      const others = stored?.source === this.#record.source ? stored.standings : {};
      await writeForgeRecord(this.options.runsDir, {
        ...this.#record,
        standings: { ...others, ...this.#record.standings },
      });
    });
  }

  talkOn(pull: Pull): Promise<Talk> {
    return this.#talks.of(pull, this.#record.asOf ?? 0, async () => {
      const [comments, reviews] = await Promise.all([
        this.forge.comments(pull.number),
        this.forge.reviews(pull.number),
      ]);
      return { comments, reviews };
    });
  }

  async jobsOn(commit: string): Promise<Job[]> {
    const look = this.looks.get(commit) ?? { jobs: await this.forge.jobs(commit) };
    this.looks.set(commit, look);
    return look.jobs;
  }

  /** Before anything is done on the strength of it. */
  forget(pull: Pull): void {
    this.#talks.forget(pull.number);
    this.looks.delete(this.remote.tipOf(pull.branch) ?? '');
  }

  canWrite(login: string): Promise<boolean> {
    return this.#right(`write ${login}`, () => this.forge.canWrite(login));
  }

  /** The token's own account, which may be an app's, or a teammate who runs Tasuki with a token of their own. */
  async mayRunTasuki(login: string): Promise<boolean> {
    return (await this.#right(`own ${login}`, () => this.forge.isOwn(login))) || this.canWrite(login);
  }

  async #list(taskIds: readonly string[]): Promise<void> {
    const record = this.#record;
    const asked = new Set(record.asked);
    const branches = [...new Set(taskIds.map((id) => branchOf(id)))].filter((branch) => !asked.has(branch));
    const { pulls, asOf } = await this.forge.pullRequests({ since: record.asOf, branches });
    for (const pull of pulls) if (isTaskBranch(pull.branch) && (await this.#counts(pull))) this.note(pull);
    record.asked.push(...branches);
    record.asOf = Math.max(asOf, record.asOf ?? 0);
  }

  /** Anybody may open a pull request from a branch that is already there. Only a writer can merge one. */
  async #counts({ number, state, author, isFromApp }: PullRequest): Promise<boolean> {
    if (!this.#isSignedIn || state === 'merged' || isFromApp) return true;
    return this.#record.pulls.some((known) => known.number === number) || this.mayRunTasuki(author);
  }

  #right(key: string, ask: () => Promise<boolean>): Promise<boolean> {
    const known = this.#rights.get(key);
    if (known && known.until > Date.now()) return known.answer;
    const answer = ask();
    this.#rights.set(key, { until: Date.now() + RIGHTS_LAST_MS, answer });
    answer.catch(() => this.#rights.delete(key));
    return answer;
  }

  #inTurn(act: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(act);
    this.#turn = done.catch(() => {});
    return done;
  }
}
