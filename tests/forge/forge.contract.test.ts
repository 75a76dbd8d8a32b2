import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { openForge, type Forge, type ForgeOptions } from '@tasuki/forge';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { Desk } from './hosting/desk.ts';
import { giteaHosting, hasGitea } from './hosting/gitea.ts';
import { gitHubMock } from './hosting/github-mock.ts';
import { envOf, type Hosting } from './hosting/hosting.ts';
import { proxyTo } from './hosting/proxy.ts';

const A = { branch: 'tasuki/a', base: 'main', title: 'Add a', body: 'Why' };

async function forgeOf(hosting: Hosting, options: Partial<ForgeOptions> = {}): Promise<Forge> {
  return (
    await openForge({ remoteUrl: `${hosting.url}/${hosting.path}.git`, env: envOf(hosting), ...options })
  ).forge;
}

describe.for([
  { name: 'the GitHub mock', host: gitHubMock, isThere: true },
  { name: 'Gitea', host: giteaHosting, isThere: hasGitea },
])('Forge: $name', ({ host, isThere }) => {
  const it = test.runIf(isThere);
  const withPull = async () => {
    const hosting: Hosting = await host();
    const desk = await Desk.open(hosting, { 'README.md': '' });
    const head = await desk.push('tasuki/a', { 'a.txt': 'one\ntwo\n' }, { from: 'main' });
    const forge = await forgeOf(hosting);
    return { hosting, desk, head, forge, pull: await forge.open(A) };
  };

  it('knows who may write, and finds a token that may not', async () => {
    const hosting = await host();
    await Desk.open(hosting, { 'README.md': '' });
    const forge = await forgeOf(hosting);
    await forge.requireRights('main');
    const logins = ['bot', 'dev', 'guest', ''];
    expect(await Promise.all(logins.map((login) => forge.canWrite(login)))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(await Promise.all(logins.slice(0, 3).map((login) => forge.isOwn(login)))).toEqual([
      true,
      false,
      false,
    ]);
    expect(await hosting.pulls()).toEqual([]);

    const reader = await forgeOf(hosting, { env: envOf(hosting, 'guest') });
    await expect(reader.requireRights('main')).rejects.toThrow(
      /^the token from GIT\w+_TOKEN may not write to http/,
    );
    const wrong = await forgeOf(hosting, {
      env: { GITHUB_TOKEN: 'not-a-token', GITEA_TOKEN: 'not-a-token' },
    });
    const error: unknown = await wrong.requireRights('main').catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({
      code: 'forge_failed',
      message: expect.stringContaining('does not accept the token') as string,
    });
    expect(inspect(error, { depth: null })).not.toContain('not-a-token');
  });

  it('opens a pull request once, edits it, and lists it through its whole life', async () => {
    const { hosting, desk, head, forge, pull } = await withPull();
    expect(pull).toMatchObject({ ...A, head, author: 'bot', state: 'open', mergeCommit: undefined });
    await expect(forge.open(A)).rejects.toMatchObject({ code: 'forge_failed' });
    expect(await forge.edit(pull.number, { body: 'New' })).toMatchObject({ ...A, body: 'New' });

    const { asOf } = await forge.pullRequests({ branches: [A.branch] });
    await hosting.setState(pull.number, 'closed');
    expect((await forge.pullRequests({ since: asOf, branches: [] })).pulls).toMatchObject([
      { state: 'closed' },
    ]);
    await hosting.setState(pull.number, 'open');
    await hosting.merge(pull.number, 'squash', { deleteBranch: true });
    const merged = { state: 'merged', branch: A.branch, head, mergeCommit: await desk.tip('main') };
    expect((await forge.pullRequests({ branches: [A.branch] })).pulls).toMatchObject([merged]);
    expect(await forge.pullRequest(pull.number)).toMatchObject(merged);
  });

  it('reads submitted reviews with file and line, and replies', async () => {
    const { hosting, forge, pull } = await withPull();
    const comments = [{ path: 'a.txt', line: 2, body: 'Not two' }];
    await hosting.review('dev', pull.number, { event: 'request-changes', body: 'Almost', comments });
    await hosting.review('dev', pull.number, { event: 'approve', body: 'Fine now' });
    await hosting.review('bot', pull.number, { event: 'draft', body: 'Unsent', comments });
    await hosting.comment('guest', pull.number, 'Hello');

    const reviews = await forge.reviews(pull.number);
    expect(reviews.verdicts).toMatchObject([{ author: 'dev', approves: true }]);
    expect(reviews.comments.map(({ body }) => body).toSorted()).toEqual(['Almost', 'Not two']);
    const onLine = reviews.comments.find(({ path }) => path);
    expect(onLine).toMatchObject({ ...comments[0], author: 'dev' });
    expect(await forge.comments(pull.number)).toMatchObject([{ author: 'guest', body: 'Hello' }]);
    await forge.comment(pull.number, 'Done', onLine?.thread);
    expect(await hosting.textsBy('bot', pull.number)).toContain('Done');
  });

  it('gives the latest result of each job, and the log of one that failed', async () => {
    const { hosting, head, forge } = await withPull();
    expect(await forge.jobs(head)).toEqual([]);
    await hosting.report(head, 'pending');
    await hosting.report(head, 'pending', { name: 'slow' });
    await hosting.report(head, 'failure', { log: 'one\nError: two' });
    const jobs = (await forge.jobs(head)).toSorted((a, b) => a.name.localeCompare(b.name));
    expect(jobs).toMatchObject([
      { name: 'ci', state: 'failed', summary: 'ci says failure' },
      { name: 'slow', state: 'pending' },
    ]);
    expect(await Promise.all(jobs.slice(0, 1).map((job) => forge.logOf(job)))).toEqual(['one\nError: two']);
  });

  it('merges only what the rules allow, and only the head that it is given', async () => {
    const { hosting, desk, head, forge, pull } = await withPull();
    const request = { method: 'squash', head, title: 'Add a', message: 'Key: value' } as const;
    const obstacle = async () =>
      forge.obstacleTo(pull, { jobs: await forge.jobs(head), reviews: await forge.reviews(pull.number) });
    await hosting.protect();
    expect(await obstacle()).toHaveProperty('reason');
    expect(await forge.merge(pull.number, request)).toHaveProperty('reason');

    await hosting.report(head, 'success');
    await hosting.review('dev', pull.number, { event: 'approve' });
    expect(await obstacle()).toBeUndefined();
    expect(await forge.merge(pull.number, { ...request, head: await desk.tip('main') })).toHaveProperty(
      'reason',
    );
    expect(await forge.merge(pull.number, request)).toBeUndefined();
    expect(await desk.git('log', '-1', '--format=%B', await desk.tip('main'))).toMatch(
      /^Add a\n\nKey: value/,
    );
  });

  it('lists the issues with a label, and tells who changed them when', async () => {
    const hosting = await host();
    const forge = await forgeOf(hosting);
    const number = await hosting.openIssue('guest', 'Title', 'Text');
    await hosting.openIssue('dev', 'Other', '');
    expect(await forge.issues('go')).toEqual([]);
    await hosting.label(number, 'go');
    const histories = async () =>
      Promise.all((await forge.issues('go')).map((issue) => forge.historyOf(issue, 'go')));
    expect(await forge.issues('go')).toMatchObject([
      { number, title: 'Title', body: 'Text', author: 'guest' },
    ]);
    expect(await histories()).toMatchObject([{ labelled: { by: 'dev' }, edits: [] }]);

    await sleep(1000);
    await hosting.editIssue('guest', number, { title: 'New', body: 'New' });
    const [{ labelled, edits } = { edits: [] }] = await histories();
    expect(edits.map(({ by, at }) => [by, at > (labelled?.at ?? Infinity)])).toEqual([
      ['guest', true],
      ['guest', true],
    ]);
  });

  it('reads again after a fault, and never writes twice', async () => {
    const hosting = await host();
    const [number, proxy] = [await hosting.openIssue('dev', 'Title', ''), await proxyTo(hosting.url)];
    const forge = await forgeOf(hosting, { url: proxy.url });
    const faults = [502];
    proxy.after = () => faults.pop();
    expect(await forge.comments(number)).toEqual([]);
    faults.push(502);
    await expect(forge.comment(number, 'Once')).rejects.toThrow(
      /cannot be reached: it answers POST .* with status 502$/,
    );
    expect(await hosting.textsBy('bot', number)).toEqual(['Once']);
  });
});

describe('on GitHub', () => {
  test('a later process asks for changes only, over all pages, and no token is kept', async () => {
    const [hosting, cacheDir] = [await gitHubMock(), tempFolder()];
    const number = await hosting.openIssue('dev', 'Title', '');
    for (let count = 0; count < 150; count++) await hosting.comment('dev', number, `${count}`);
    const first = await forgeOf(hosting, { cacheDir });
    await first.requireRights('main');
    await first.comments(number);
    expect(await (await forgeOf(hosting, { cacheDir })).comments(number)).toHaveLength(150);
    expect(hosting.requests.slice(-4).map(({ status }) => status)).toEqual([200, 200, 304, 304]);
    expect(
      readdirSync(cacheDir)
        .map((name) => readFileSync(join(cacheDir, name), 'utf8'))
        .join(''),
    ).not.toMatch(/token/i);
  });

  test('an old pull request is found by its branch, without reading all the pages', async () => {
    const hosting = await gitHubMock();
    for (let count = 0; count < 450; count++, hosting.repo.skewMs += 1000)
      hosting.repo.add('bot', { ...A, branch: `b${count}`, head: 'a'.repeat(40) });
    const { pulls } = await (await forgeOf(hosting)).pullRequests({ branches: ['b0'] });
    expect(pulls.map(({ branch }) => branch)).toContain('b0');
    expect(hosting.requests).toHaveLength(2);
  });

  test('a token that may write, and may not read checks, has too few rights', async () => {
    const forge = await forgeOf(await gitHubMock(), { env: { GITHUB_TOKEN: 'mock-token-of-fine-grained' } });
    await expect(forge.requireRights('main')).rejects.toThrow('may not read the checks and statuses of');
  });

  test('the token of an app, or one from gh, knows its account', async () => {
    const hosting = await gitHubMock();
    const gh = `#!/bin/sh\n[ "$*" = "auth token --hostname ${new URL(hosting.url).host}" ] && echo 'mock-token-of-app[bot]'`;
    const forge = await forgeOf(hosting, { env: { PATH: tempFolder({ gh }) } });
    expect([await forge.isOwn('app[bot]'), await forge.isOwn('dev')]).toEqual([true, false]);
    expect(await forge.canWrite('app[bot]')).toBe(false);
    const withGiteaToken = forgeOf(hosting, { env: cleanEnvironment({ GITEA_TOKEN: 'for-another-forge' }) });
    await expect(withGiteaToken).rejects.toThrow(`there is no token for ${hosting.url}`);
  });
});

describe.runIf(hasGitea)('on Gitea', () => {
  test('a member of a team that only reads may not write, though Gitea lists them as an assignee', async () => {
    const hosting = await giteaHosting();
    const units_map = { 'repo.code': 'read', 'repo.pulls': 'read' };
    const team = { name: 'readers', permission: 'read', includes_all_repositories: true, units_map };
    const { id } = await hosting.admin<{ id: number }>(
      `POST /orgs/${hosting.path.split('/')[0]}/teams`,
      team,
    );
    await hosting.admin(`PUT /teams/${id}/members/guest`);
    const forge = await forgeOf(hosting);
    expect([await forge.canWrite('guest'), await forge.canWrite('dev')]).toEqual([false, true]);
  });

  test('a token that may not comment is found', async () => {
    const hosting = await giteaHosting();
    const forge = await forgeOf(hosting, {
      env: { FORGEJO_TOKEN: await hosting.newToken('bot', ['write:repository']) },
    });
    await expect(forge.requireRights('main')).rejects.toThrow(
      'the token from FORGEJO_TOKEN may not comment in',
    );
  });
});
