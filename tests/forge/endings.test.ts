import { runCli } from '@tasuki/test-kit';
import { describe, expect, test, vi } from 'vitest';
import { giteaHosting, hasGitea } from './hosting/gitea.ts';
import { envOf } from './hosting/hosting.ts';
import { Team } from './team.ts';

const A = { id: 'a', prompt: 'Add a. DO: echo one >a.txt' };
const B = { id: 'b', prompt: 'Add b. DO: cat a.txt >b.txt', needs: ['a'] };

const until = (check: () => Promise<void>): Promise<void> =>
  vi.waitFor(check, { timeout: 120_000, interval: 500 });

describe.runIf(hasGitea)('the end of a pull request', () => {
  test('closed, its task is cancelled and dependants wait; merged and reverted, it is reverted', async () => {
    const hosting = await giteaHosting();
    const team = await Team.open(hosting, { tasks: [A, B] });
    await team.exec('run --task a');
    await hosting.setState(1, 'closed');
    await team.cloneAnew();
    await team.exec();
    expect(await team.statuses()).toEqual(['cancelled', 'waiting']);

    await team.exec('reopen --task a');
    await team.exec('run --task a');
    expect((await hosting.pulls()).map(({ state }) => state)).toEqual(['closed', 'open']);
    await hosting.merge(2, 'squash', { deleteBranch: true });
    await team.desk.git('checkout', '--detach', await team.desk.tip('main'));
    await team.desk.git('revert', '--no-edit', 'HEAD');
    await team.desk.git('push', 'origin', 'HEAD:main');
    await team.cloneAnew();
    expect(await team.statuses()).toEqual(['reverted', 'waiting']);
  });

  test('work that is merged into a branch which is already over gets a new pull request', async () => {
    const hosting = await giteaHosting();
    const team = await Team.open(hosting, { tasks: [A, { ...B, attempts: 2 }] });
    await team.exec();
    await hosting.setState(1, 'closed');
    expect(await team.statuses()).toEqual(['cancelled', 'waiting']);
    await hosting.setState(1, 'open');
    await hosting.merge(1, 'rebase');
    await hosting.merge(2, 'squash');
    expect(await team.statuses()).toEqual(['landed', 'in-review']);
    await team.exec();
    await hosting.merge(3, 'merge');
    expect([await team.desk.read('main', 'b.txt'), team.prompts('b').length]).toEqual(['one', 2]);
    expect(await team.statuses()).toEqual(['landed', 'landed']);
  });

  test('a teammate’s reply counts, and a task that is reopened is done again before it is merged', async () => {
    const hosting = await giteaHosting();
    const team = await Team.open(hosting, { tasks: [A], forge: { merge: 'squash' } });
    await hosting.protect();
    await team.exec();
    await hosting.comment('dev', 1, 'Why one? DO: echo Because.');
    await team.exec(undefined, 0, envOf(hosting, 'dev'));
    await team.exec();
    expect([await hosting.textsBy('bot', 1), team.prompts('a').length]).toEqual([[], 2]);

    await team.exec('reopen --task a');
    await hosting.report(await team.desk.tip('tasuki/a'), 'success');
    await hosting.review('dev', 1, { event: 'approve' });
    await team.exec();
    expect(team.prompts('a')).toHaveLength(3);
  });

  test('a register item is landed once it is merged, with any message', async () => {
    const hosting = await giteaHosting();
    const team = await Team.open(hosting, {});
    const cli = (...args: string[]) => runCli(args, { cwd: team.folder, env: team.env });
    await cli(
      'register',
      'add',
      '--type=todo',
      '--id=PJR-AAAA',
      '--title=Add r',
      '--description=DO: echo r >r.txt',
    );
    await team.exec('run --register PJR-AAAA');
    await hosting.merge(1, 'squash', { deleteBranch: true });
    await team.exec('status');
    expect((await cli('runs', 'list')).stdout).toContain('landed');
  });

  test('a watch merges when the rules allow, only trees that have passed, and then ends', async () => {
    const hosting = await giteaHosting();
    const team = await Team.open(hosting, { tasks: [A, B], forge: { merge: 'squash' } });
    await hosting.protect();
    await hosting.admin('PATCH ~/branch_protections/main', { enable_push: true });
    const watch = team.start('run --watch');
    const allow = async (number: number, head: string): Promise<void> => {
      await hosting.report(head, 'success');
      await hosting.review('dev', number, { event: 'approve' });
    };
    await until(async () => expect(await hosting.pulls()).toHaveLength(2));
    const firstOfB = await team.desk.tip('tasuki/b');
    await team.desk.push('main', { 'other.txt': 'other\n' });
    await allow(1, await team.desk.push('tasuki/a', { 'theirs.txt': 'theirs\n' }));
    await until(async () => expect(await team.desk.tip('tasuki/b')).not.toBe(firstOfB));
    await allow(2, await team.desk.tip('tasuki/b'));

    expect(await watch.ended).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('2 landed') as string,
    });
    const trees = await team.desk.git('log', '-2', '--format=%T', await team.desk.tip('main'));
    expect(team.noted('passed').split('\n')).toEqual(expect.arrayContaining(trees.split('\n')));
    expect([team.prompts('a').length, team.prompts('b').length]).toEqual([1, 1]);
  });
});

describe.runIf(hasGitea)('a fault of the forge', () => {
  test('pauses the run before an agent is paid, or after it with nothing lost', async () => {
    const hosting = await giteaHosting();
    const team = await Team.open(hosting, { tasks: [A] });
    const pauseWith = async (GITEA_TOKEN: string): Promise<string> => {
      const { stdout, stderr } = await team.exec(undefined, 75, { GITEA_TOKEN });
      return stdout + stderr;
    };
    expect(await pauseWith('')).toMatch(/there is no token for http.*Set GITEA_TOKEN or FORGEJO_TOKEN/s);
    expect(await pauseWith(hosting.tokenOf('guest'))).toContain(
      'the token from GITEA_TOKEN may not write to',
    );
    expect(await pauseWith(await hosting.newToken('bot', ['read:repository', 'write:issue']))).toContain(
      'nothing can be pushed to origin',
    );
    expect(team.prompts('a')).toEqual([]);

    await hosting.admin('POST ~/branch_protections', { rule_name: 'tasuki/a' });
    expect(await pauseWith(hosting.tokenOf('bot'))).toMatch(
      /tasuki\/a could not be pushed to origin: .*protected branch/,
    );
    expect(await team.statuses()).toEqual(['paused']);
    await hosting.admin('DELETE ~/branch_protections/tasuki%2Fa');
    team.proxy.after = (request) => (/^POST .*pulls$/.test(request) ? 502 : undefined);
    expect(await pauseWith(hosting.tokenOf('bot'))).toContain('cannot be reached');
    await team.exec();
    expect([(await hosting.pulls()).length, team.prompts('a').length]).toEqual([1, 1]);

    team.proxy.before = () => 503;
    const { stdout, stderr } = await team.exec('status');
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('in-review'),
      expect.stringContaining('as they were last seen'),
    ]);
  });
});
