import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { environmentOutside, withProgramFound } from './environment.ts';
import { untilFirstFailure } from './strict-shell.ts';

test.each(['app', 'my app (2)'])('what leads to the checkout "%s" goes, and nothing else', (name) => {
  const folder = tempFolder();
  const [top, link] = [join(folder, name), join(folder, 'link')];
  mkdirSync(top);
  symlinkSync(top, link);
  const removed = {
    NODE_PATH: `${top}/node_modules`,
    PERL5LIB: `${link}/lib`,
    NODE_OPTIONS: `--require ${top}/.pnp.cjs`,
    DATABASE_URL: `sqlite:///${top}/dev.db`,
    INIT_CWD: top,
    GIT_DIR: '.git',
    VIRTUAL_ENV: '/elsewhere',
    CARGO_TARGET_DIR: '/elsewhere',
    npm_package_name: 'app',
  };
  const kept = {
    HOME: folder,
    SIBLING: `${top}-docs`,
    UP: `${top}/../data`,
    npm_config_registry: 'https://registry.example.com/',
    NODE_EXTRA_CA_CERTS: `${top}/ca.pem`,
  };
  const changes = environmentOutside({ ...removed, ...kept, PATH: `${top}/.venv/bin:/usr/bin:./bin` }, [top]);
  expect(changes).toStrictEqual({
    ...Object.fromEntries(Object.keys(removed).map((key) => [key, undefined])),
    PATH: '/usr/bin:./bin',
  });
});

test('a repository of dotfiles keeps the user’s tools', () => {
  const home = tempFolder();
  expect(environmentOutside({ HOME: home, PATH: `${home}/bin` }, [home])).toEqual({});
});

test('an agent that is installed in the checkout is still found', () => {
  const top = tempFolder();
  writeFiles(top, { 'bin/claude': '#!/bin/sh\n', 'bin/bot': '#!/bin/sh\n' });
  const env = { PATH: `${top}/bin:/usr/bin:/bin` };
  const commandOf = (backend: string, command?: string) =>
    withProgramFound({ name: 'a', backend, command }, env, environmentOutside(env, [top])).command;
  expect([commandOf('claude'), commandOf('command', 'bot --yes'), commandOf('command', 'sh bot')]).toEqual([
    `${top}/bin/claude`,
    `${top}/bin/bot --yes`,
    'sh bot',
  ]);
});

test.each([
  ['false\necho on', 1, ''],
  ['false; echo on', 1, ''],
  ['(exit 3) && true\necho on', 3, ''],
  ['(exit 3) \\\n  && true\necho on', 3, ''],
  ['(exit 3) && # build\n\n  true |\n  cat\necho on', 3, ''],
  ['! true\necho on', 1, ''],
  ['echo "it\'s" # don\'t\nfalse && true\necho on', 1, "it's\n"],
  ['false && true || true\necho on', 0, 'on\n'],
  ['true &&\n  true && \\\n  true\necho on', 0, 'on\n'],
  ['if false && true\nthen echo no\nfi\necho on', 0, 'on\n'],
  ['cat <<E\na && b\nE\necho "c\nd && e\nf"', 0, 'a && b\nc\nd && e\nf\n'],
  ['case a in\na) true && echo one\n;;\nesac', 0, 'one\n'],
  ['set +e\nfalse && true\necho on', 0, 'on\n'],
])('the command %j ends with %i', (command, status, stdout) => {
  const [program, ...args] = untilFirstFailure(command);
  expect(spawnSync(program, args, { encoding: 'utf8' })).toMatchObject({ status, stdout });
});
