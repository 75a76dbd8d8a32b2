import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sandboxCommands } from '@tasuki/command-sandbox';
import {
  commitWork,
  createTaskWorktree,
  openProgressFile,
  openRepository,
  prepareTaskWorktree,
} from '@tasuki/repo-integration';
import { PASS } from '@tasuki/run-contracts';
import { cleanEnvironment, git, tempFolder, tempRepository, withSandbox, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';

test.runIf(process.platform === 'linux')(
  'a linked worktree commits through a hook, which can neither move the user’s refs nor name another config',
  async (context) => {
    const env = withSandbox(cleanEnvironment(), context);
    const [checkout, path, notes] = [tempRepository(), join(tempFolder(), 'task'), tempFolder()];
    const lines = [
      'git update-ref refs/heads/main HEAD^',
      'git tag made',
      'touch "$GIT_DIR/commondir"',
      'true',
    ];
    const hook = lines.map((line) => `${line} && echo yes || echo no`).join('\n');
    git(checkout, 'commit', '--allow-empty', '-m', 'Second');
    writeFiles(checkout, { '.git/hooks/pre-commit': `#!/bin/sh\n{\n${hook}\n} >${notes}/done\n` });
    chmodSync(join(checkout, '.git/hooks/pre-commit'), 0o755);
    const repo = await openRepository(checkout, env);
    const task = createTaskWorktree(repo, await openProgressFile(repo, { branch: 'exec/a', path }), {
      kind: 'linked',
      commands: sandboxCommands({ checkout, env, settings: { write: [notes] } }),
    });
    expect(await prepareTaskWorktree(task)).toEqual(PASS);
    writeFiles(path, { 'new.txt': 'new' });

    expect(await commitWork(task, { message: 'Work' })).toEqual(PASS);
    expect(readFileSync(join(notes, 'done'), 'utf8')).toBe('no\nno\nno\nyes\n');
    expect(git(checkout, 'show', 'exec/a:new.txt')).toBe('new');
  },
);
