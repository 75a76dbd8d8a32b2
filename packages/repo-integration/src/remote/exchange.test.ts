import { join } from 'node:path';
import type { FileExchange } from '@tasuki/run-contracts';
import { git, tempFolder, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { blocked, commitFiles, filesChanged, sample, textOf } from '../../test/sample.ts';
import { commitWork, findCheckout, listKeptRefs, prepareTaskWorktree, type Repository } from '../index.ts';
import { GitRemote, openWorkerWorktree, SharedFiles, taskExchange, type StrayChanges } from './index.ts';

/** Sends the files through a bare remote to a clone that has no identity, and brings back what `work` leaves. */
async function onWorker(repo: Repository, exchange: FileExchange, work: (cwd: string) => void) {
  const folder = tempFolder();
  const [bare, clone, path] = ['bare.git', 'clone', 'job'].map((name) => join(folder, name));
  git(folder, 'clone', '--bare', '--single-branch', repo.cwd, bare);
  git(folder, 'clone', bare, clone);
  const { checkout } = await findCheckout(clone, repo.env);
  const [ours, theirs] = [new GitRemote(repo, bare), new GitRemote(checkout, 'origin')];

  const sent = await exchange.pack();
  await ours.push('run', sent.commit);
  await theirs.fetch('run', sent.commit);
  const setUp = {
    copy: [],
    run: async (cwd: string) => {
      writeFiles(cwd, { 'installed.txt': '' });
      return undefined;
    },
  };
  const worktree = await openWorkerWorktree(checkout, {
    path,
    sent,
    setUp,
    recordDir: join(folder, 'processes'),
  });
  if ('cause' in worktree) throw new Error(worktree.reason);
  work(path);
  const returned = await worktree.pack();
  await theirs.push('run', returned.commit);
  await ours.fetch('run', returned.commit);
  await exchange.unpack(sent, returned);
}

test('a worker sees the uncommitted work and its edits come back, while each side’s local files stay', async () => {
  const { root, path, repo, open, notices } = await sample();
  writeFiles(root, { 'local.txt': 'local' });
  const task = await open();
  await prepareTaskWorktree(task, { copy: ['local.txt'] });
  writeFiles(path, { 'a.txt': 'begun\n' });
  await onWorker(repo, taskExchange(task), (cwd) => {
    expect(git(cwd, 'status', '--short')).toBe(' M a.txt\n?? installed.txt');
    writeFiles(cwd, { 'new.txt': 'worker' });
  });
  await commitWork(task, { message: 'Work' });
  expect(filesChanged(root, 'main', 'task')).toEqual(['a.txt', 'new.txt']);
  expect([textOf(path, 'local.txt'), notices]).toEqual(['local', []]);
});

test('an edit made while a worker has the files is kept under a ref', async () => {
  const { root, path, repo, edited, notices } = await sample();
  await onWorker(repo, taskExchange(await edited()), (cwd) => {
    writeFiles(cwd, { 'a.txt': 'worker\n' });
    writeFiles(path, { 'a.txt': 'by hand\n' });
  });
  const [ref] = await listKeptRefs(root, repo.env);
  expect([textOf(path, 'a.txt'), git(root, 'show', `${ref}:a.txt`)]).toEqual(['worker\n', 'by hand']);
  expect(notices).toEqual([expect.stringContaining(`kept in ${ref}`)]);
});

test('a worker that leaves the line of work is judged as a local agent would be', async () => {
  const { root, repo, edited } = await sample();
  const tip = commitFiles(root, { 'later.txt': '' });
  const task = await edited();
  await onWorker(repo, taskExchange(task), (cwd) => git(cwd, 'switch', '--detach', 'HEAD~1'));
  expect(await commitWork(task, { message: 'Work' })).toMatchObject(blocked('agent', 'a detached HEAD'));
  expect(git(root, 'rev-parse', 'task')).toBe(tip);
});

test('changes to a copy of the user’s checkout go to a ref, and never to the checkout', async () => {
  const { root, repo } = await sample();
  writeFiles(root, { 'a.txt': 'uncommitted\n' });
  const strays: StrayChanges[] = [];
  const shared = new SharedFiles(repo, { withUncommitted: true });
  await onWorker(
    repo,
    shared.exchange('refs/tasuki/kept/call', (stray) => strays.push(stray)),
    (cwd) => {
      expect(textOf(cwd, 'a.txt')).toBe('uncommitted\n');
      writeFiles(cwd, { 'new.txt': 'worker' });
    },
  );
  expect(strays).toMatchObject([{ files: ['new.txt'] }]);
  expect([git(root, 'show', `${strays[0].ref}:new.txt`), textOf(root, 'new.txt')]).toEqual([
    'worker',
    undefined,
  ]);
});

test('a text travels too, and clearing a run removes its refs alone', async () => {
  const [{ repo }, other, bare] = [await sample(), await sample(), tempFolder()];
  await expect(new GitRemote(repo, bare).requirePushAccess()).rejects.toThrow('git push with the remote');
  git(bare, 'init', '--bare');
  const [ours, theirs] = [new GitRemote(repo, bare), new GitRemote(other.repo, bare)];
  expect(await theirs.fetchText('run', await ours.pushText('run', 'large'))).toBe('large');
  const kept = await ours.pushText('run-2', 'other');
  await theirs.clear('run');
  expect(git(bare, 'for-each-ref', '--format=%(refname)')).toBe(`refs/tasuki/calls/run-2/${kept}`);
});
