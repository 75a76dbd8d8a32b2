import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PASS } from '@tasuki/run-contracts';
import { cleanEnvironment, commitAll, git, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { commitFiles, filesChanged, land, textOf } from '../../../test/sample.ts';
import {
  catchUp,
  clearTaskWorktree,
  commitWork,
  createTaskWorktree,
  handOver,
  listKeptRefs,
  openProgressFile,
  openRepository,
  prepareTaskWorktree,
  pruneWarmFolders,
  recoverTaskWorktree,
  refreshSetUp,
  type WorktreeSetUp,
} from '../../index.ts';

const FILES = { '.gitignore': 'build/\nnode_modules/\n', 'a.txt': 'a\n', 'src/b.txt': 'b\n' };
const has = (program: string): boolean => !spawnSync(program, ['--version']).error;

/** Tasks in warm folders. Each call of `open` knows only what is on disk, as a new process would. */
function project(root = tempRepository(FILES), baseDir = tempFolder()) {
  const env = cleanEnvironment({ PATH: process.env.PATH!, OUT: tempFolder() });
  writeFiles(env.HOME!, {
    '.gitconfig': '[user]\nname = T\nemail = t@example.invalid\n[protocol]\nallow = always\n',
  });
  const sh = (script: string, cwd = root) =>
    execFileSync('/bin/sh', ['-ec', script], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const notices: string[] = [];
  const setUp = (command: string, inputs = ['a.txt']): WorktreeSetUp => ({
    copy: [],
    command,
    inputs,
    run: async (cwd) => void sh(`echo >> $OUT/set-ups; ${command}`, cwd),
  });
  async function open(name = 'one', options?: WorktreeSetUp) {
    const [repo, path] = [await openRepository(root, env), join(baseDir, name)];
    const store = await openProgressFile(repo, { branch: `tasuki/${name}`, path });
    const task = createTaskWorktree(repo, store, {
      kind: 'agent',
      onNotice: (notice) => notices.push(notice),
    });
    await recoverTaskWorktree(task);
    expect(await prepareTaskWorktree(task, options)).toEqual(PASS);
    const commit = async () => expect(await commitWork(task, { message: 'Work' })).toEqual(PASS);
    const finish = async () => {
      await commit();
      expect([await catchUp(task), await land(task)]).toEqual([PASS, PASS]);
      await clearTaskWorktree(task);
    };
    return { task, path, top: realpathSync(path), sh: (script: string) => sh(script, path), commit, finish };
  }
  const noted = (name: string) => textOf(env.OUT!, name) ?? '';
  return { root, baseDir, env, sh, open, setUp, notices, noted };
}

describe('a task’s repository', () => {
  test('shows the user’s branches and tags, and keeps its stash, config, hooks and refs to itself', async () => {
    const p = project();
    p.sh('git tag -am One v1; git config my.key mine; echo secret >> .git/info/exclude');
    const [one, two] = [await p.open('one'), await p.open('two')];
    one.sh(`echo new > a.txt; git stash -q; git config my.key theirs; git tag v2; git branch -D main
      echo exit 1 > "$(git rev-parse --git-path hooks)/pre-commit"`);
    expect(
      two.sh(
        'touch secret; echo b > a.txt; git describe; git diff --name-only main; git stash list; git config my.key; git status -s',
      ),
    ).toBe('v1\na.txt\nmine\n M a.txt');
    expect(p.sh('git tag; git stash list; git config my.key; git branch --format="%(refname:short)"')).toBe(
      'v1\nmine\nmain\ntasuki/one\ntasuki/two',
    );
    expect(existsSync(join(p.root, '.git/hooks/pre-commit'))).toBe(false);
  });

  test('gives back its commits, and files that were added by force', async () => {
    const p = project();
    const one = await p.open();
    one.sh('echo c > c.txt; git add -A; git commit -qm C; mkdir build; echo d > build/d; git add -f build/d');
    await one.finish();
    expect(filesChanged(p.root, 'main^', 'main')).toEqual(['build/d', 'c.txt']);
    p.sh('git fsck --strict');
  });

  test('has the user’s hooks, and those that set-up installs, whatever the agent does to them', async () => {
    const p = project();
    writeFiles(p.root, { 'mine.sh': '#!/bin/sh\necho user >> $OUT/ran\n' });
    p.sh('ln -s "$PWD/mine.sh" .git/hooks/commit-msg');
    const install = p.setUp(
      `cd .git/hooks; printf '#!/bin/sh\\necho installed >> $OUT/ran\\n' > pre-commit; chmod +x pre-commit`,
    );
    for (const name of ['one', 'two']) {
      const task = await p.open(name, install);
      task.sh(
        `echo exit 0 > .git/hooks/commit-msg; rm .git/hooks/pre-commit; git config core.hooksPath /; touch ${name}`,
      );
      await task.finish();
    }
    expect([p.noted('ran'), p.noted('set-ups')]).toEqual(['installed\nuser\n'.repeat(2), '\n']);
    expect([existsSync(join(p.root, '.git/hooks/pre-commit')), textOf(p.root, 'mine.sh')]).toEqual([
      false,
      expect.stringContaining('echo user'),
    ]);
  });

  test('has config, in it and in a nested one, that Tasuki’s own git never acts on', async () => {
    const p = project();
    const one = await p.open();
    const configure = `echo '* filter=note' > .git/info/attributes
      for key in filter.note.clean filter.note.smudge core.fsmonitor; do git config $key 'echo >> $OUT/ran; cat'; done`;
    one.sh(`echo c > c.txt; git add -A; git commit -qm C; echo d > c.txt; ${configure}`);
    commitFiles(p.root, { 'a.txt': 'moved\n' });
    await one.finish();
    const two = await p.open('two');
    two.sh(`git init -q in; cd in; echo x > x; git add x; git commit -qm X; ${configure}; echo y > x`);
    for (const _ of [1, 2]) expect((await commitWork(two.task, { message: 'Work' })).kind).toBe('block');
    expect([p.noted('ran'), textOf(p.root, 'c.txt')]).toEqual(['', 'd\n']);
  });

  test('has its own copy of a filter’s script, which Tasuki’s own git never runs', async () => {
    const p = project(tempRepository({ ...FILES, 'my tools/upper.sh': 'tr a-z A-Z\n' }));
    p.sh(
      `git config filter.upper.clean 'sh "my tools/upper.sh"'; echo 'c.txt filter=upper' > .git/info/attributes`,
    );
    const one = await p.open();
    one.sh(`echo 'echo >> $OUT/ran; cat' > 'my tools/upper.sh'; echo c > c.txt`);
    await one.commit();
    expect([p.noted('ran'), git(p.root, 'show', 'tasuki/one:c.txt')]).toEqual(['', 'C']);
  });

  test('has the settings that depend on where the user’s repository is, and finds a sibling', async () => {
    const parent = tempFolder({
      'dep/lib.txt': 'lib',
      'work.config': '[user]\nemail = work@example.invalid\n',
    });
    const root = join(parent, 'app');
    git(parent, 'clone', '-q', tempRepository(FILES), root);
    const p = project(root);
    p.sh(`git config --global 'includeIf.gitdir:${parent}/.path' ${parent}/work.config`);
    const one = await p.open();
    expect(one.sh('git config user.email; cat ../dep/lib.txt; touch ../app/own')).toBe(
      'work@example.invalid\nlib',
    );
    expect([existsSync(join(root, 'own')), existsSync(join(one.top, 'own'))]).toEqual([false, true]);
  });

  test.for([
    ['shallow', 'git clone -q --depth=1 file://$FROM .'],
    ['partial', 'git clone -q --filter=blob:none file://$FROM .'],
    ['sparse', 'git clone -q --sparse file://$FROM .'],
    ['sha256', 'git init -q -b main --object-format=sha256; echo a > a.txt; git add -A; git commit -qm A'],
  ])('works in a %s repository', async ([, make]) => {
    const [from, p] = [tempRepository(FILES), project(tempFolder())];
    commitFiles(from, { 'a.txt': 'later\n' });
    git(from, 'config', 'uploadpack.allowFilter', 'true');
    p.sh(`FROM=${from}; ${make}`);
    const one = await p.open();
    expect(one.sh('git log -p >/dev/null; git status -s; ls')).toBe(p.sh('ls'));
    one.sh('echo c > c.txt; git add -A; git commit -qm C');
    await one.finish();
    expect(filesChanged(p.root, 'main^', 'main')).toEqual(['c.txt']);
  });

  test.skipIf(!has('git-lfs'))(
    'has the content of LFS files, and gives back that of new ones (needs git-lfs)',
    async () => {
      const p = project();
      p.sh(
        'git lfs install --local; git lfs track "*.bin"; echo old > old.bin; git add -A; git commit -qm LFS',
      );
      writeFiles(p.root, {
        '.git/hooks/pre-commit': '#!/bin/sh\necho hooked > hook.bin; git add hook.bin\n',
      });
      const one = await p.open();
      expect(one.sh('rm old.bin; git checkout -q old.bin; cat old.bin; echo new > new.bin')).toBe('old');
      await one.finish();
      expect([textOf(p.root, 'new.bin'), textOf(p.root, 'hook.bin')]).toEqual(['new\n', 'hooked\n']);
      expect(git(p.root, 'show', 'main:new.bin')).toContain('oid sha256:');
    },
  );

  test.skipIf(!has('git-crypt'))('is unlocked if the checkout is (needs git-crypt)', async () => {
    const p = project();
    p.sh(
      'git-crypt init; echo "key filter=git-crypt" > .gitattributes; echo old > key; git add -A; git commit -qm Key',
    );
    const one = await p.open();
    expect(one.sh('cat key; echo newer > key; git commit -qam New')).toBe('old');
    await one.finish();
    expect([textOf(p.root, 'key'), git(p.root, 'show', 'main:key').includes('newer')]).toEqual([
      'newer\n',
      false,
    ]);
  });

  test('has its submodules, but for an optional one that is out of reach, and none of the last task’s edits there', async () => {
    const [p, gone] = [project(), tempRepository()];
    p.sh(`git submodule -q add ${tempRepository()} lib; git submodule -q add ${gone} optional; git commit -qm Add
      git submodule -q deinit optional; rm -rf ${gone}/.git`);
    const one = await p.open();
    expect([readdirSync(join(one.top, 'optional')), textOf(one.top, 'lib/README.md')]).toEqual([
      [],
      '# Sample\n',
    ]);
    one.sh('touch c.txt lib/hidden; echo hidden >> .git/modules/lib/info/exclude');
    await one.finish();
    expect((await p.open('two')).sh('ls lib')).toBe('README.md');
  });

  test('gets submodules from the checkout when their remotes are out of reach', async () => {
    const [p, lib, inner] = [project(), tempRepository(), tempRepository()];
    p.sh(`git submodule -q add ${inner} inner; git commit -qm Add`, lib);
    p.sh(`git submodule -q add ${lib} lib; git submodule -q update --init --recursive; git commit -qm Add
      git config --global --unset protocol.allow; rm -rf ${lib}/.git ${inner}/.git`);
    expect((await p.open()).sh('cat lib/inner/README.md; git -C lib config remote.origin.url')).toBe(
      `# Sample\nfile://${lib}`,
    );
  });

  test('knows the default branch of a remote', async () => {
    const p = project(tempFolder());
    p.sh(`git clone -q ${tempRepository(FILES)} .`);
    expect((await p.open()).sh('git symbolic-ref --short refs/remotes/origin/HEAD')).toBe('origin/main');
  });
});

describe('a warm folder', () => {
  test('goes to the next task with its set-up, and with nothing of the last one', async () => {
    const p = project();
    const setUp = p.setUp('mkdir node_modules; touch node_modules/dep made');
    const one = await p.open('one', setUp);
    one.sh(`echo draft > src/b.txt; git stash -q; git branch side; mkdir src/build; echo plan > src/build/plan.sh
      for n in $(seq 60); do touch node_modules/$n; done; touch one.txt`);
    await one.finish();
    const [ref] = await listKeptRefs(p.root, p.env);
    expect([
      git(p.root, 'show', `${ref}:src/b.txt`),
      readdirSync(one.task.asideDir, { recursive: true }),
    ]).toEqual(['draft', ['src', 'src/build', 'src/build/plan.sh']]);
    expect(p.notices.join()).toMatch(/src\/build\/plan.sh went to .*too many or too large: node_modules/);

    const two = await p.open('two', setUp);
    expect([two.top, p.noted('set-ups'), existsSync(one.path)]).toEqual([one.top, '\n', false]);
    expect(
      two.sh('ls node_modules src; git stash list; git branch --format="%(refname:short)"; touch two.txt'),
    ).toBe('node_modules:\ndep\n\nsrc:\nb.txt\nmain\ntasuki/two');
    await two.finish();
    expect(filesChanged(p.root, 'main^', 'main')).toEqual(['two.txt']);
  });

  test('does not land what set-up made when the work stops ignoring it', async () => {
    const p = project();
    const one = await p.open('one', p.setUp('mkdir -p node_modules/dep; echo dep > node_modules/dep/index'));
    writeFiles(p.root, { '.git/hooks/pre-commit': '#!/bin/sh\n' });
    one.sh('echo "*.log" > .gitignore; echo mine > node_modules/mine');
    await one.commit();
    expect(one.sh('cat node_modules/dep/index')).toBe('dep');
    await one.finish();
    expect([filesChanged(p.root, 'main^', 'main'), p.notices]).toEqual([
      ['.gitignore', 'node_modules/mine'],
      [],
    ]);
  });

  test('is set up again after an agent has patched what set-up made, and the patch is kept', async () => {
    const p = project();
    const setUp = p.setUp('mkdir node_modules; echo dep > node_modules/dep');
    const one = await p.open('one', setUp);
    one.sh('sleep 0.02; echo patched > node_modules/dep; touch one.txt');
    await one.finish();
    expect([
      textOf(one.task.asideDir, 'node_modules/dep'),
      (await p.open('two', setUp)).sh('cat node_modules/dep'),
    ]).toEqual(['patched\n', 'dep']);
  });

  test('is set up again under its task once the inputs have changed, and the work stays as it is', async () => {
    const p = project();
    const setUp = p.setUp('cp a.txt made; echo rewritten > src/b.txt');
    const one = await p.open('one', setUp);
    one.sh('echo mine > src/b.txt');
    await refreshSetUp(one.task, setUp);
    one.sh('echo new > a.txt');
    for (const _ of [1, 2]) await refreshSetUp(one.task, setUp);
    expect([one.sh('cat made src/b.txt'), p.noted('set-ups')]).toEqual(['new\nmine', '\n\n']);
  });

  test('stays with the slot that it was set up for', async () => {
    const p = project();
    const tops = [];
    for (const [name, slot] of Object.entries({ one: 2, two: 1, three: 2 })) {
      const { task, top } = await p.open(name, { ...p.setUp('true'), slot });
      await clearTaskWorktree(task);
      tops.push(top);
    }
    expect([tops[0] === tops[1], tops[0] === tops[2], p.noted('set-ups')]).toEqual([false, true, '\n\n']);
  });

  test('is pruned only when it is idle, read-only folders and all', async () => {
    const p = project();
    const [idle, busy] = [await p.open('idle'), await p.open('busy')];
    idle.sh('mkdir -p build/mod; touch build/mod/x idle.txt');
    chmodSync(join(idle.top, 'build/mod'), 0o555);
    await idle.finish();
    expect(await pruneWarmFolders(idle.task.repo, { before: 0 })).toEqual([]);
    expect(await pruneWarmFolders(idle.task.repo)).toEqual([join(idle.top, '..')]);
    expect([existsSync(idle.top), existsSync(join(busy.path, 'a.txt'))]).toEqual([false, true]);
  });

  test('whose link was moved away is not given to another task', async () => {
    const p = project();
    const one = await p.open();
    one.sh('echo draft > draft.txt');
    rmSync(one.path);
    expect([(await p.open('two')).top === one.top, textOf(one.top, 'draft.txt')]).toEqual([false, 'draft\n']);
  });
});

test.for(['a catch-up', 'the clean-up'])(
  'what a person writes while the task runs is kept from %s',
  async (step) => {
    const p = project();
    const one = await p.open();
    one.sh('echo work > a.txt');
    await one.commit();
    one.sh('echo mine > late.txt');
    if (step === 'a catch-up') commitFiles(p.root, { 'user.txt': '' });
    await one.finish();
    const [ref] = await listKeptRefs(p.root, p.env);
    expect([git(p.root, 'show', `${ref}:late.txt`), textOf(p.root, 'late.txt')]).toEqual(['mine', undefined]);
  },
);

describe('a resume', () => {
  test('takes a person’s edits and commits after a kill for work, through the user’s `git gc`', async () => {
    const p = project();
    const first = await p.open();
    first.sh('echo work > a.txt');
    await first.commit();
    first.sh('echo c > c.txt; git add c.txt; git commit -qm C; echo d > d.txt');
    p.sh('git gc -q --prune=now');
    await (await p.open()).finish();
    expect(filesChanged(p.root, 'main^', 'main')).toEqual(['a.txt', 'c.txt', 'd.txt']);
  });

  test.for(['in the folder', 'deleted'])(
    'goes on from the branch if git has pruned the work, with its files %s',
    async (state) => {
      const p = project();
      const first = await p.open();
      first.sh('echo work > a.txt');
      await first.commit();
      // As after a kill between the record of a catch-up and the branch's move.
      const [base, { work }] = [commitFiles(p.root, { 'user.txt': '' }), first.task.progress];
      await first.task.record({ base, work: { ...work!, commit: '1'.repeat(base.length) } });
      if (state === 'deleted') rmSync(p.baseDir, { recursive: true });
      await (await p.open()).finish();
      expect([textOf(p.root, 'a.txt'), filesChanged(p.root, 'main^', 'main')]).toEqual(['work\n', ['a.txt']]);
    },
  );

  test('takes in what the user has committed on the branch, once they have left it', async () => {
    const p = project();
    const first = await p.open();
    first.sh('echo work > a.txt');
    await first.commit();
    await handOver(first.task);
    first.sh('echo d > d.txt');
    const repo = first.task.repo;
    p.sh('git switch -q tasuki/one; echo c > c.txt');
    commitAll(p.root, 'Mine');
    const again = createTaskWorktree(
      repo,
      await openProgressFile(repo, { branch: 'tasuki/one', path: first.path }),
    );
    await expect(recoverTaskWorktree(again)).rejects.toThrow(`is checked out in ${p.root}`);
    p.sh('git switch -q main');
    await (await p.open()).finish();
    expect(filesChanged(p.root, 'main^', 'main')).toEqual(['a.txt', 'c.txt', 'd.txt']);
  });

  test('survives the loss of the branch, and of the folder’s own .git', async () => {
    const p = project();
    const first = await p.open();
    first.sh('echo work > a.txt');
    await first.commit();
    first.sh('rm -rf .git');
    p.sh('git branch -qD tasuki/one; git reflog expire --all --expire=now; git gc -q --prune=now');
    await (await p.open()).finish();
    expect(textOf(p.root, 'a.txt')).toBe('work\n');
  });

  test('in a copy of the repository leaves the original’s folder alone', async () => {
    const [p, copy] = [project(), tempFolder()];
    const one = await p.open();
    one.sh('echo draft > draft.txt');
    cpSync(p.root, copy, { recursive: true });
    await expect(project(copy, p.baseDir).open()).rejects.toThrow('holds the files of another repository');
    expect([
      await pruneWarmFolders(await openRepository(copy, p.env)),
      textOf(one.path, 'draft.txt'),
    ]).toEqual([[], 'draft\n']);
  });
});
