import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, runCli, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { task, taskProject } from './project.ts';

async function expectRefusal(project: ReturnType<typeof taskProject>, cause: RegExp, ...flags: string[]) {
  const { code, stderr } = await project.runAll(...flags);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(code).toBe(1);
  expect(project.starts()).toEqual([]);
}

const yaml = (...lines: string[]) => `tasks:\n${lines.map((line) => `  - { ${line} }\n`).join('')}`;

test.each([
  [
    'a cycle',
    yaml('id: a, prompt: x, needs: [b]', 'id: b, prompt: x, needs: [a]'),
    /tasks\.yaml:2:\d+: .*cycle: a → b → a/,
  ],
  [
    'an unknown dependency',
    yaml('id: faq, prompt: x', 'id: b, prompt: x, needs: [fag]'),
    /tasks\.yaml:3:\d+: .*"fag".*unknown[^]*Did you mean "faq"/,
  ],
  [
    'a duplicate id',
    yaml('id: a, prompt: x', 'id: a, prompt: y'),
    /tasks\.yaml:3:\d+: duplicate task id "a", first used on line 2/,
  ],
  ['a YAML error', 'tasks:\n  - id: a\n    prompt: Fix: this\n', /tasks\.yaml:3:\d+: not valid YAML/],
  [
    'a misspelt key',
    yaml('id: a, promt: x'),
    /tasks\.yaml:2:\d+: unknown key "promt"[^]*Did you mean "prompt"/,
  ],
  ['an unknown agent', yaml('id: a, prompt: x, agent: bott'), /tasks\.yaml:2:\d+: unknown agent "bott"/],
  [
    'a path outside the repository',
    yaml('id: a, prompt: x, paths: [../x]'),
    /tasks\.yaml:2:\d+: .*stay inside/,
  ],
  ['an empty file', '', /has no tasks/],
])('%s is refused before any agent starts', (_, text, cause) => expectRefusal(taskProject(text), cause));

test('an unknown --strategy is refused', () =>
  expectRefusal(taskProject([task('a')]), /random.*critical-first/, '--strategy', 'random'));

test('--max-cost without a price is refused', () =>
  expectRefusal(taskProject([task('a')]), /needs a price/, '--max-cost', '1'));

test('a detached HEAD is refused', async () => {
  const project = taskProject([task('a')]);
  git(project.cwd, 'checkout', '--quiet', '--detach');
  await expectRefusal(project, /detached/);
});

test('a repository with no commit is refused', async () => {
  const project = taskProject([task('a')]);
  rmSync(join(project.cwd, '.git'), { recursive: true });
  git(project.cwd, 'init', '--quiet');
  await expectRefusal(project, /no commit/);
});

test('an old git is refused', async () => {
  const { cwd, env } = taskProject([task('a')]);
  const script = `#!/bin/sh\ncase "$*" in *version) echo 'git version 2.34.1' ;; *) exec ${env.PATH}/git "$@" ;; esac\n`;
  const PATH = `${tempFolder({ git: script })}:${env.PATH}`;
  const { code, stderr } = await runCli(['exec', 'run', '--auto'], { cwd, env: { ...env, PATH } });
  expect(stderr).toMatch(/2\.34[^]*2\.38/);
  expect(code).toBe(1);
});

test('checks that already fail on the base are said once, before any agent is paid', async () => {
  const project = taskProject([task('a'), task('b')], { checks: { test: 'test -e a.txt' } });
  const { code, stderr } = await project.runAll('--parallel', '2');
  expect(code).toBe(1);
  expect(stderr.match(/fails before any task has touched it/g)).toHaveLength(1);
  expect(await project.states()).toEqual({ a: 'todo', b: 'todo' });

  expect((await project.runAll('--no-base-check')).code).toBe(0);
  expect(existsSync(join(project.cwd, 'b.txt'))).toBe(true);
});
