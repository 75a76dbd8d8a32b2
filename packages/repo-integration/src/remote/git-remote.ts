import { TasukiError } from '@tasuki/run-contracts';
import { describeEnd, runProcess, secretMask, succeeded } from '@tasuki/run-system';
import type { Checkout } from '../git/checkout.ts';
import { git, UNATTENDED } from '../git/git.ts';
import { SLOW_GIT_TIMEOUT_MS } from '../git/supervised-git.ts';
import { transferCommit } from './pack-files.ts';

/** A commit's ref is named after the commit, so no push ever replaces another's. */
const CALL_REFS = 'refs/tasuki/calls';
/** Tells the remote what this clone already has, so that a fetch brings only what is new. */
const LAST_FETCHED = 'refs/tasuki/fetched';
const TEXT_FILE = 'content';
/** Well within the time for which git keeps objects that no ref holds. */
const REMEMBER_MS = 10 * 60_000;
const MOST_REFS_AT_ONCE = 500;
const PUSH = ['push', '--quiet', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
const FETCH = [
  'fetch',
  '--quiet',
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--refmap=',
];

/** Carries commits between machines, under Tasuki's own refs on a git remote. Its methods throw `git_failed`. */
export class GitRemote {
  readonly #repo: Checkout;
  readonly #name: string;
  readonly #transfers = new Map<string, Promise<void>>();
  readonly #closing = new AbortController();

  constructor(repo: Checkout, name: string) {
    this.#repo = repo;
    this.#name = name;
  }

  /** Writes nothing. */
  async requirePushAccess(): Promise<void> {
    await this.#run([...PUSH, '--dry-run'], [`:${CALL_REFS}/none`]);
  }

  push(run: string, commit: string): Promise<void> {
    const ref = `${CALL_REFS}/${run}/${commit}`;
    return this.#once(ref, async () => {
      await this.#run(PUSH, [`${commit}:${ref}`]);
    });
  }

  fetch(run: string, commit: string): Promise<void> {
    const ref = `${CALL_REFS}/${run}/${commit}`;
    return this.#once(ref, async () => {
      await this.#run(FETCH, [ref]);
      await git(this.#repo, ['update-ref', LAST_FETCHED, commit], { ownProcessGroup: true });
    });
  }

  /** Gives the commit that holds the text. */
  async pushText(run: string, text: string): Promise<string> {
    const blob = await git(this.#repo, ['hash-object', '-w', '--stdin'], { input: text });
    const tree = await git(this.#repo, ['mktree'], { input: `100644 blob ${blob}\t${TEXT_FILE}\n` });
    const commit = await transferCommit(this.#repo, tree, [], 'A large message');
    await this.push(run, commit);
    return commit;
  }

  async fetchText(run: string, commit: string): Promise<string> {
    await this.#run(FETCH, [`${CALL_REFS}/${run}/${commit}`]);
    return git(this.#repo, ['cat-file', 'blob', `${commit}:${TEXT_FILE}`]);
  }

  /** Removes all of a run's refs, whoever pushed them. */
  async clear(run: string): Promise<void> {
    const folder = `${CALL_REFS}/${run}/`;
    for (const ref of this.#transfers.keys()) if (ref.startsWith(folder)) this.#transfers.delete(ref);
    const listed = await this.#run(['ls-remote', '--refs'], [`${folder}*`]);
    const deletions = (listed.match(/(?<=\t).+/g) ?? []).map((ref) => `:${ref}`);
    while (deletions.length > 0) await this.#run(PUSH, deletions.splice(0, MOST_REFS_AT_ONCE));
  }

  /** Ends the transfers that are under way. */
  close(): void {
    this.#closing.abort();
  }

  /** Calls share a transfer, and only its end says that all of a commit's objects are there. */
  #once(ref: string, transfer: () => Promise<void>): Promise<void> {
    const known = this.#transfers.get(ref);
    if (known) return known;
    const forget = (): void => void this.#transfers.delete(ref);
    const started = transfer();
    this.#transfers.set(ref, started);
    started.then(() => setTimeout(forget, REMEMBER_MS).unref(), forget);
    return started;
  }

  async #run(command: readonly string[], refs: readonly string[]): Promise<string> {
    const { cwd, env } = this.#repo;
    const output = { stdout: '', stderr: '' };
    const end = await runProcess({
      argv: ['git', ...command, '--', this.#name, ...refs],
      cwd,
      env: { ...env, ...UNATTENDED },
      timeoutMs: SLOW_GIT_TIMEOUT_MS,
      signal: this.#closing.signal,
      onOutput: (text, stream) => (output[stream] += text),
    });
    if (succeeded(end)) return output.stdout;
    const complaint = secretMask(env)(output.stderr.trim().replace(/\s*\n\s*/g, ' ')) || describeEnd(end);
    throw new TasukiError(
      'git_failed',
      `git ${command[0]} with the remote "${this.#name}" failed: ${complaint}`,
      {
        hint: `Every machine must fetch and push refs under ${CALL_REFS}/ there, without a prompt. --remote names another remote.`,
      },
    );
  }
}
