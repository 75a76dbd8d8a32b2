import { join } from 'node:path';
import { git, tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { commitFiles, land, MARK, sample } from '../../test/sample.ts';
import { clearTaskWorktree, landOnBranch, noteInLedger, TargetLandings } from '../index.ts';

const lines = (name, count = 8) => Array.from({ length: count }, (_, n) => `${name} line ${n}\n`).join('');
const WORK = { 'a.txt': `a\n${lines('work')}`, 'new.txt': lines('new') };
const QUERY = { branchPattern: 'task', isBranchOf: (branch, id) => branch === 'task' && id === MARK.id };

async function project({ onBranch = false, work = WORK } = {}) {
  const made = await sample();
  const { root, repo } = made;
  const start = git(root, 'rev-parse', 'main');
  const task = await made.committed(work);
  await (onBranch ? landOnBranch(task, MARK) : land(task));
  await clearTaskWorktree(task, { keepBranch: onBranch });
  const open = (cwd = root) => TargetLandings.open(cwd, repo.env, QUERY);
  const landing = async (cwd = root) => {
    const landings = await open(cwd);
    await landings.refresh();
    return landings.all.get(MARK.id);
  };
  const clone = (...flags) => {
    const folder = tempFolder();
    git(folder, 'clone', '--quiet', ...flags, `file://${root}`, '.');
    return folder;
  };
  const run = (...commands) => commands.forEach((command) => git(root, ...command.split(' ')));
  const commit = (files) => commitFiles(root, files);
  const status = async (cwd = root) => (await landing(cwd))?.status;
  return { root, repo, start, open, landing, status, clone, run, commit };
}

describe('a merged task', () => {
  test.for([
    ['later edits of its lines', (p) => p.commit({ 'a.txt': 'a\nrewritten\n', 'new.txt': 'too\n' })],
    ['a switch to a detached HEAD', (p) => p.run('switch --detach')],
    ['a revert of only a part', (p) => p.commit({ 'a.txt': 'a\n' })],
    [
      'a rebase',
      (p) => {
        p.run(`switch -c upstream ${p.start}`);
        p.commit({ 'other.txt': 'theirs\n' });
        p.run('switch main', 'rebase upstream');
      },
    ],
    [
      'a squash that keeps the messages',
      (p) => p.run('branch old', `reset --hard ${p.start}`, 'merge --squash old', 'commit --no-edit'),
    ],
    ['a revert of its revert', (p) => p.run('revert --no-edit -m 1 HEAD', 'revert --no-edit HEAD')],
  ])('is landed after %s, in a clone too', async ([, act]) => {
    const p = await project();
    act(p);
    expect([await p.status(), await p.status(p.clone())]).toEqual(['landed', 'landed']);
  });

  test.for([
    ['a revert', (p) => p.run('revert --no-edit -m 1 HEAD')],
    ['a revert of its work commit', (p) => p.run('revert --no-edit HEAD^2')],
    [
      'a revert that hides among other changes',
      (p) => {
        p.commit({ 'a.txt': `top\n${WORK['a.txt']}` });
        p.run('revert --no-commit -m 1 HEAD^');
        p.commit({ 'other.txt': 'mine\n' });
      },
    ],
    [
      'a revert that had a conflict',
      (p) => {
        const landed = git(p.root, 'rev-parse', 'HEAD');
        writeFiles(p.root, { 'a.txt': 'a\nmended\n' });
        git(p.root, 'commit', '-am', `Revert it\n\nThis reverts commit ${landed.slice(0, 9)} (Land).`);
      },
    ],
    [
      'a revert and a rebase',
      (p) => {
        p.run('revert --no-edit -m 1 HEAD', `switch -c upstream ${p.start}`);
        p.commit({ 'other.txt': 'theirs\n' });
        p.run('switch main', 'rebase upstream');
      },
    ],
  ])('is reverted after %s, in a clone too', async ([, act]) => {
    const p = await project();
    act(p);
    const reverted = { status: 'reverted', undoneBy: git(p.root, 'rev-parse', 'main') };
    expect([await p.landing(), await p.landing(p.clone())]).toMatchObject([reverted, reverted]);
  });

  test('is landed when its only file has moved, and reverted when that is deleted', async () => {
    const p = await project({ work: { 'new.bin': 'bytes\0' } });
    p.run('mv new.bin moved.bin', 'commit -m Move');
    expect(await p.status()).toBe('landed');
    p.run('reset --hard HEAD^', 'rm new.bin', 'commit -m Delete');
    expect(await p.status()).toBe('reverted');
  });

  test('stays landed when a later task removes its work', async () => {
    const p = await project();
    p.run('revert --no-commit -m 1 HEAD');
    git(p.root, 'commit', '-m', 'Tidy\n\nTasuki-Task: two\nTasuki-Task-Hash: def');
    expect(await p.status()).toBe('landed');
  });

  test('is known by its content once its marks and the reflog are gone', async () => {
    const p = await project();
    p.run(`reset --soft ${p.start}`);
    p.commit({ 'other.txt': 'mine\n' });
    p.run('reflog expire --expire=now --all', 'gc --quiet --prune=now');
    expect(await p.landing()).toMatchObject({ status: 'landed', commit: git(p.root, 'rev-parse', 'main') });
  });

  test('is landed when its work is committed anew in parts, once all of them are there', async () => {
    const p = await project();
    p.run(`reset ${p.start}`, 'commit -m One a.txt');
    expect(await p.status()).toBe('reverted');
    p.run('add new.txt', 'commit -m Two');
    const commit = git(p.root, 'rev-parse', 'main');
    p.commit({ 'other.txt': 'mine\n' });
    expect(await p.landing()).toMatchObject({ status: 'landed', commit });
  });

  test('is reverted by a commit that puts its old lines back, whatever else that adds to the file', async () => {
    const p = await project({ work: { 'a.txt': 'changed\n' } });
    p.commit({ 'a.txt': 'a\nmine\n' });
    expect(await p.status()).toBe('reverted');
  });

  test('is not landed by a squash that has both its mark and its revert', async () => {
    const p = await project();
    p.run('revert --no-edit -m 1 HEAD');
    p.commit({ 'other.txt': 'mine\n' });
    p.run('branch old', `reset --hard ${p.start}`, 'merge --squash old', 'commit --no-edit');
    expect(await p.status()).toBe('reverted');
  });

  test('that changed nothing is landed once a squash has dropped its commit', async () => {
    const p = await project({ work: {} });
    p.run(`reset --soft ${p.start}`);
    p.commit({ 'other.txt': 'mine\n' });
    expect(await p.status()).toBe('landed');
  });

  test('is judged by its latest run, though only an earlier one has left a mark', async () => {
    const p = await project();
    p.run('revert --no-edit -m 1 HEAD');
    p.commit({ 'second.txt': lines('second') });
    const message = `Again\n\nTasuki-Task: ${MARK.id}\nTasuki-Task-Hash: reworded`;
    git(p.root, 'commit', '--amend', '--date=2099-01-01T00:00:00Z', '-m', message);
    await noteInLedger(p.repo, { mark: MARK, branch: 'task', commit: git(p.root, 'rev-parse', 'main') });
    p.run('commit --amend -m Squashed');
    expect(await p.landing()).toMatchObject({ status: 'landed', hash: 'reworded' });
  });

  test('is reverted by a reset, and elsewhere for a branch that lacks it', async () => {
    const p = await project();
    p.run(`switch -c feature ${p.start}`);
    expect(await p.landing()).toMatchObject({ status: 'elsewhere', branch: 'main' });
    p.run('branch backup main', 'switch main', `reset --hard ${p.start}`);
    expect(await p.status()).toBe('reverted');
  });

  test('is elsewhere while it is fetched and not pulled', async () => {
    const p = await project();
    const clone = p.clone();
    git(clone, 'reset', '--hard', p.start);
    expect(await p.landing(clone)).toMatchObject({ status: 'elsewhere', branch: 'origin/main' });
  });

  test('is followed while the target moves', async () => {
    const p = await project();
    const landings = await p.open();
    const statuses = async () => {
      await landings.refresh();
      return Array.from(landings.all.values(), ({ id, status }) => `${id} ${status}`).toSorted();
    };
    expect(await statuses()).toEqual(['one landed']);
    git(p.root, 'commit', '--allow-empty', '-m', 'Two\n\nTasuki-Work: two def');
    expect(await statuses()).toEqual(['one landed', 'two landed']);
    p.run('revert --no-edit -m 1 HEAD^', 'switch --detach HEAD^');
    expect(await statuses()).toEqual(['one reverted', 'two landed']);
  });

  test('is found in a shallow clone by a fetch, which is refused if it cannot be made', async () => {
    const p = await project();
    p.commit({ 'later.txt': '' });
    const [online, offline] = [p.clone('--depth=1'), p.clone('--depth=1')];
    const landings = await p.open(online);
    await landings.refresh();
    expect([landings.isShallow, landings.all.size]).toEqual([true, 0]);
    await landings.deepen();
    expect(landings.all.get(MARK.id)?.status).toBe('landed');

    git(offline, 'remote', 'set-url', 'origin', join(offline, 'gone'));
    await expect((await p.open(offline)).deepen()).rejects.toThrow('this clone is shallow');
  });
});

describe('a task on its branch', () => {
  const mend = (p, files = { 'new.txt': 'all of it rewritten\n' }) => {
    p.run('switch task');
    p.commit(files);
    p.run('switch main');
  };
  const squash = (p) => p.run('merge --squash task', 'commit -m Mine');

  test('stays in review under a reviewer’s commit, or a new message', async () => {
    const p = await project({ onBranch: true });
    mend(p);
    const commit = git(p.root, 'rev-parse', 'task');
    expect(await p.landing()).toMatchObject({ status: 'in-review', branch: 'task', commit });
    expect(await p.landing(p.clone())).toMatchObject({ status: 'in-review', branch: 'origin/task', commit });
    p.run('switch task', 'reset --soft main', 'commit -m Mine', 'switch main');
    expect(await p.status()).toBe('in-review');
  });

  test('is landed by a squash of the mended branch, in a clone too, until that is reverted', async () => {
    const p = await project({ onBranch: true });
    mend(p);
    p.commit({ 'other.txt': 'mine\n' });
    squash(p);
    p.commit({ 'more.txt': 'mine\n' });
    expect([await p.status(), await p.status(p.clone())]).toEqual(['landed', 'landed']);
    p.run('revert --no-edit HEAD^');
    expect(await p.status()).toBe('reverted');
  });

  test('is landed by a squash of a lightly mended branch that is gone', async () => {
    const p = await project({ onBranch: true });
    mend(p, { 'new.txt': lines('new').replace('line 3', 'line three') });
    squash(p);
    p.run('branch -D task');
    expect(await p.status()).toBe('landed');
  });

  test('is not landed by other work on the same files, and is dropped with its branch', async () => {
    const p = await project({ onBranch: true });
    p.commit({ 'a.txt': `a\n${lines('work', 2)}${lines('other')}`, 'new.txt': lines('new', 4) });
    expect(await p.status()).toBe('in-review');
    p.run('branch -D task');
    expect(await p.landing()).toMatchObject({ status: 'dropped', branch: 'task' });
  });

  test('is landed by a cherry-pick, and not by a merge that leaves its work out', async () => {
    const p = await project({ onBranch: true });
    p.run('merge --no-edit --no-ff --strategy=ours task');
    expect(await p.status()).toBe('reverted');
    p.run(`reset --hard ${p.start}`);
    p.commit({ 'other.txt': 'mine\n' });
    p.run('cherry-pick task');
    expect(await p.landing()).toMatchObject({ status: 'landed', commit: git(p.root, 'rev-parse', 'main') });
  });

  test('is reverted with the merge that brought it, whatever a reviewer changed', async () => {
    const p = await project({ onBranch: true });
    mend(p);
    p.run('merge --no-edit --no-ff task', 'revert --no-edit -m 1 HEAD');
    expect(await p.status()).toBe('reverted');
  });

  test('is landed by a commit that a lander vouches for', async () => {
    const p = await project({ onBranch: true });
    p.run('branch -D task');
    p.commit({ 'new.txt': 'nothing like it\n' });
    const commit = git(p.root, 'rev-parse', 'main');
    await noteInLedger(p.repo, { mark: MARK, branch: 'main', commit });
    expect(await p.landing()).toMatchObject({ status: 'landed', commit });
  });
});
