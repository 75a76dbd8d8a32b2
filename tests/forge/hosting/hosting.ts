import type { ForgeKind, MergeMethod } from '@tasuki/run-contracts';

/** `bot` is Tasuki's account. It and `dev` may write, and neither is an admin. `guest` may only read. */
export type User = 'bot' | 'dev' | 'guest';

interface ReviewDraft {
  event: 'approve' | 'request-changes' | 'comment' | 'draft';
  body?: string;
  comments?: { path: string; line: number; body: string }[];
}

export interface SeenPull {
  number: number;
  branch: string;
  base: string;
  state: 'open' | 'merged' | 'closed';
  title: string;
  body: string;
}

/** A new, empty repository on a forge, and what people and CI can do there. */
export interface Hosting {
  kind: ForgeKind;
  url: string;
  /** `OWNER/NAME`. */
  path: string;
  tokenOf(user: User): string;
  /** Makes `main` require one approval and the status `ci`. */
  protect(): Promise<void>;
  /** Oldest first. */
  pulls(): Promise<SeenPull[]>;
  /** All that the user has written on a pull request or an issue. */
  textsBy(user: User, number: number): Promise<string[]>;
  comment(user: User, number: number, body: string): Promise<void>;
  review(user: User, number: number, review: ReviewDraft): Promise<void>;
  report(
    commit: string,
    state: 'pending' | 'success' | 'failure',
    job?: { name?: string; log?: string },
  ): Promise<void>;
  /** As `dev`, with a message of their own. */
  merge(number: number, method: MergeMethod, options?: { deleteBranch?: boolean }): Promise<void>;
  setState(number: number, state: 'open' | 'closed'): Promise<void>;
  openIssue(user: User, title: string, body: string): Promise<number>;
  editIssue(user: User, number: number, change: { title?: string; body?: string }): Promise<void>;
  label(number: number, name: string): Promise<void>;
}

export function envOf(hosting: Hosting, user: User = 'bot'): Record<string, string> {
  return { [hosting.kind === 'github' ? 'GITHUB_TOKEN' : 'GITEA_TOKEN']: hosting.tokenOf(user) };
}
