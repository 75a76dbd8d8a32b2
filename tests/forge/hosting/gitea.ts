import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Hosting, SeenPull, User } from './hosting.ts';
import { serve } from './serve.ts';

const { TASUKI_TEST_GITEA_URL: url = '', TASUKI_TEST_GITEA_PASSWORD: password } = process.env;
const EVENTS = {
  approve: 'APPROVED',
  'request-changes': 'REQUEST_CHANGES',
  comment: 'COMMENT',
  draft: 'PENDING',
};

export const hasGitea: boolean = url !== '';

export interface GiteaHosting extends Hosting {
  /** As `root`, the admin. `~` is the repository's path. */
  admin<T = unknown>(route: string, body?: unknown): Promise<T>;
  newToken(user: string, scopes: string[]): Promise<string>;
}

interface Written {
  user: { login: string };
  body: string;
}

const uniqueName = (): string => `t${randomBytes(5).toString('hex')}`;
const basic = (user: string): string => `Basic ${btoa(`${user}:${password}`)}`;
let accounts: Promise<Record<User | 'root', string>> | undefined;

/** A public repository of a new organization, on the Gitea that `scripts/gitea.mjs` has started. */
export async function giteaHosting(): Promise<GiteaHosting> {
  const tokens = await (accounts ??= makeAccounts());
  const owner = uniqueName();
  const path = `${owner}/shop`;
  const as = <T = unknown>(user: User | 'root', route: string, body?: unknown): Promise<T> =>
    send(`token ${tokens[user]}`, route.replace('~', `/repos/${path}`), body);
  await as('root', 'POST /orgs', { username: owner });
  await as('root', `POST /orgs/${owner}/repos`, { name: 'shop', default_branch: 'main' });
  for (const user of ['bot', 'dev']) await as('root', `PUT ~/collaborators/${user}`, { permission: 'write' });
  const labels = new Map<string, number>();

  return {
    kind: 'gitea',
    url,
    path,
    tokenOf: (user) => tokens[user],
    admin: (route, body) => as('root', route, body),
    newToken,
    protect: async () => {
      const rules = { required_approvals: 1, enable_status_check: true, status_check_contexts: ['ci'] };
      await as('root', 'POST ~/branch_protections', { rule_name: 'main', ...rules });
    },
    pulls: async () => {
      type Pull = Omit<SeenPull, 'base'> & { merged: boolean } & Record<'head' | 'base', { label: string }>;
      const pulls = await as<Pull[]>('dev', 'GET ~/pulls?state=all&limit=50');
      return pulls
        .toSorted((a, b) => a.number - b.number)
        .map(({ number, title, body, head, base, merged, state }) => {
          return {
            number,
            title,
            body,
            branch: head.label,
            base: base.label,
            state: merged ? 'merged' : state,
          };
        });
    },
    textsBy: async (login, number) =>
      (await as<Written[]>('dev', `GET ~/issues/${number}/comments`)).flatMap(({ user, body }) =>
        user.login === login ? body : [],
      ),
    comment: (user, number, body) => as(user, `POST ~/issues/${number}/comments`, { body }),
    review: (user, number, { event, body = '', comments = [] }) =>
      as(user, `POST ~/pulls/${number}/reviews`, {
        event: EVENTS[event],
        body,
        comments: comments.map(({ line, ...rest }) => ({ ...rest, new_position: line })),
      }),
    report: async (commit, state, { name = 'ci', log } = {}) => {
      const target_url = log && (await serve((_request, response) => response.end(log)));
      await as('dev', `POST ~/statuses/${commit}`, {
        state,
        context: name,
        description: `${name} says ${state}`,
        target_url,
      });
    },
    merge: async (number, method, { deleteBranch = false } = {}) => {
      const message = { MergeTitleField: 'Ship it', MergeMessageField: 'In my own words.' };
      for (let tries = 0; ; tries++) {
        try {
          return await as('dev', `POST ~/pulls/${number}/merge`, {
            Do: method,
            delete_branch_after_merge: deleteBranch,
            ...message,
          });
        } catch (error) {
          if (tries === 100 || !/try again later/.test(String(error))) throw error;
          await sleep(200);
        }
      }
    },
    setState: (number, state) => as('dev', `PATCH ~/issues/${number}`, { state }),
    openIssue: async (user, title, body) =>
      (await as<{ number: number }>(user, 'POST ~/issues', { title, body })).number,
    editIssue: (user, number, change) => as(user, `PATCH ~/issues/${number}`, change),
    label: async (number, name) => {
      if (labels.has(name)) await as('dev', `DELETE ~/issues/${number}/labels/${labels.get(name)}`);
      else
        labels.set(name, (await as<{ id: number }>('dev', 'POST ~/labels', { name, color: '#000000' })).id);
      await as('dev', `POST ~/issues/${number}/labels`, { labels: [labels.get(name)] });
    },
  };
}

async function makeAccounts(): Promise<Record<User | 'root', string>> {
  const make = async (username: User, scopes: string[]): Promise<string> => {
    const account = { username, email: `${username}@example.invalid`, password, must_change_password: false };
    // Another test file may have made it.
    await send(basic('root'), 'POST /admin/users', account).catch(() => {});
    return newToken(username, scopes);
  };
  return {
    root: await newToken('root', ['all']),
    bot: await make('bot', ['write:repository', 'write:issue']),
    dev: await make('dev', ['all']),
    guest: await make('guest', ['all']),
  };
}

async function newToken(user: string, scopes: string[]): Promise<string> {
  return (
    await send<{ sha1: string }>(basic(user), `POST /users/${user}/tokens`, { name: uniqueName(), scopes })
  ).sha1;
}

async function send<T>(authorization: string, route: string, body?: unknown): Promise<T> {
  const [method, path] = route.split(' ');
  const headers = { authorization, 'content-type': 'application/json' };
  const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${route} gave ${response.status}: ${text}`);
  return (text ? JSON.parse(text) : undefined) as T;
}
