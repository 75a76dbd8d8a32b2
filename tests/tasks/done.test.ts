import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { HOLD, shell, task, taskProject } from './project.ts';

const CHAIN = [task('a'), task('b', { needs: ['a'] }), task('c', { needs: ['b'] })];

function project(tasks: object[] = CHAIN, config = {}) {
  const p = taskProject(tasks, config);
  return {
    ...p,
    git: (...args: string[]) => git(p.cwd, ...args),
    clone: (...flags: string[]) => {
      const folder = tempFolder();
      git(folder, 'clone', '--quiet', ...flags, `file://${p.cwd}`, '.');
      for (const key of ['user.name', 'user.email']) git(folder, 'config', key, git(p.cwd, 'config', key));
      return folder;
    },
    statuses: async (folder = p.cwd) => {
      const listed = JSON.parse((await p.run('-C', folder, 'exec', 'status', '--json')).stdout).tasks;
      return Object.fromEntries(listed.map(({ id, status, reason }) => [id, `${status}: ${reason ?? ''}`]));
    },
    held: () => expect.poll(() => existsSync(join(p.side, 'held')), { timeout: 60_000 }).toBe(true),
    go: () => writeFileSync(join(p.side, 'go'), ''),
  };
}

test('a reverted task holds up all that builds on it, until it is reopened', async () => {
  const p = project();
  for (const id of ['a', 'b']) await p.run('exec', 'run', '--task', id);
  p.git('revert', '--no-edit', '-m', '1', 'HEAD^');
  expect((await p.runAll()).stdout).toMatch(/a: was already reverted: landed as \w+, which \w+ has reverted/);
  expect(await p.statuses()).toMatchObject({ b: 'landed: ', c: 'waiting: waits for a' });
  expect((await p.run('exec', 'run', '--task', 'a')).stdout).toMatch(
    /^No task was run.\na: was already reverted/,
  );

  await p.run('exec', 'reopen', '--task', 'a');
  // A rebase gives the old landing another id, and it must still not count.
  p.git('rebase', '--force-rebase', '--root');
  expect(await p.runAll()).toMatchObject({ code: 0 });
  expect(p.starts()).toEqual(['a', 'b', 'a', 'c']);
});

test('a need that is reverted while a task runs keeps it from landing, and its work is kept', async () => {
  const p = project([task('a'), shell('b', `${HOLD}; echo >b.txt`, { needs: ['a'] })]);
  const running = p.runAll();
  await p.held();
  p.git('revert', '--no-edit', '-m', '1', 'HEAD');
  p.go();
  expect((await running).stderr).toContain('the target has lost that of a');
  expect(p.landed()).toEqual(['a']);

  p.git('revert', '--no-edit', 'HEAD');
  expect(await p.runAll()).toMatchObject({ code: 0 });
  expect([p.landed(), p.starts()]).toEqual([
    ['a', 'b'],
    ['a', 'b'],
  ]);
});

test('a task that is resumed from another branch is judged by the one that it lands on', async () => {
  const p = project([task('a'), shell('b', `${HOLD}; echo >b.txt`, { needs: ['a'] })]);
  const running = p.start('exec', 'run', '--auto', '--loop');
  await p.held();
  await running.kill('SIGTERM');
  p.git('branch', 'side');
  p.git('revert', '--no-edit', '-m', '1', 'HEAD');
  p.git('switch', 'side');
  p.go();
  expect((await p.runAll()).stderr).toContain('the target has lost that of a');
  expect(p.landed()).toEqual(['a']);
});

test('a task that is running does not land once a pull has brought another clone’s work on it', async () => {
  const p = project([shell('a', `echo a >>log.txt; [ -e "$SIDE/held" ] || { ${HOLD}; }`)]);
  const other = p.clone();
  const running = p.runAll();
  await p.held();
  expect(await p.run('-C', other, 'exec', 'run', '--task', 'a')).toMatchObject({ code: 0 });
  p.git('pull', '--quiet', '--ff-only', other, 'main');
  p.go();
  expect(await running).toMatchObject({ code: 0 });
  expect([p.landed(), await p.statuses()]).toEqual([['a'], { a: 'landed: ' }]);
});

test('a shallow clone says that it cannot tell, and fetches its history before it pays', async () => {
  const p = project([task('a')]);
  await p.runAll();
  p.git('commit', '--allow-empty', '-m', 'Later');
  const shallow = p.clone('--depth=1');
  expect((await p.statuses(shallow)).a).toMatch(/^waiting: .*shallow/);
  expect(await p.run('-C', shallow, 'exec', 'run', '--auto')).toMatchObject({ code: 0 });
  expect([p.starts(), await p.statuses(shallow)]).toEqual([['a'], { a: 'landed: ' }]);
});

test('work on a branch that was deleted is cancelled, and does not land under a dependant', async () => {
  const p = project(CHAIN, { land: 'branch' });
  for (const id of ['a', 'b']) await p.run('exec', 'run', '--task', id);
  p.git('branch', '-D', 'tasuki/a');
  await p.runAll();
  expect(await p.statuses()).toMatchObject({
    a: expect.stringMatching(/^cancelled: its branch tasuki\/a was deleted/),
    c: 'waiting: waits for a',
  });
  expect((await p.run('exec', 'land', '--task', 'b')).stderr).toContain('would bring the work of "a"');
  expect([p.starts(), p.landed()]).toEqual([['a', 'b'], []]);
});

test('an item runs once though its moves are stashed, again when edited, and does not land once rejected', async () => {
  const p = project([], { land: 'branch' });
  const id = 'PJR-7K2M';
  const runItem = () => p.run('exec', 'run', '--register', id);
  await p.run('register', 'add', '--id', id, '--title', 'Tidy', '--description', 'Tidy up');
  p.git('add', '--all');
  p.git('commit', '-m', 'Add an item');
  await runItem();
  p.git('stash');
  expect((await runItem()).stdout).toContain(`already run: waits for review on branch`);
  expect(p.starts()).toEqual([id]);

  const file = join(
    p.cwd,
    p
      .git('ls-files', '.tasuki/register/*.md')
      .split('\n')
      .find((name) => /7k2m/i.test(name))!,
  );
  writeFileSync(file, '\nAnd sweep.\n', { flag: 'a' });
  await runItem();
  expect(p.starts()).toEqual([id, id]);

  await p.run('register', 'reject', '--id', id, '--reason', 'Not wanted');
  expect(await p.run('exec', 'land', '--task', id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is rejected, so its work cannot land'),
  });
  expect(p.landed()).toEqual([]);
});
