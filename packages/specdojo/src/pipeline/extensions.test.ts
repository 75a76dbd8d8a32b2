import { execFileSync } from 'node:child_process';
import { cleanEnvironment, specDojoProject, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { openProject } from '../../test/open-project.ts';
import { isApproved } from './gates/approval-gate.ts';

const settings = async (project = {}) =>
  (await openProject(specDojoProject({ project }), cleanEnvironment())).pipeline;

test('a task’s branch and folder are named as SpecDojo names them', async () => {
  const { extensions } = await settings();
  expect(extensions!.layout!.placeOf('PJR 7/K--2M!')).toEqual({
    branch: 'exec/shop-PJR-7-K-2M',
    folder: 'shop-PJR-7-K-2M',
  });
});

test('an agent is given the product folders as words of their own', async () => {
  const { extensions } = await settings();
  const folders = { project: '/p', extras: [{ name: 'api', path: "/it's $HOME" }] };
  const wordsFor = (provider: string) => {
    const { command } = extensions!.layout!.equip(
      { name: 'a', backend: 'command', provider, command: "printf '%s|'\n" },
      folders,
    );
    return execFileSync('/bin/sh', ['-c', command!], { encoding: 'utf8' });
  };
  expect(['claude', 'codex', 'custom'].map(wordsFor)).toEqual([
    "--add-dir|/it's $HOME|--allowedTools|Edit(//it's $HOME/**)|",
    "--add-dir|/it's $HOME|",
    '|',
  ]);
});

test('only a document’s own status counts as approval', () => {
  const documents = {
    'nested.md': '---\nspecdojo:\n  id: a\n  status: ready\n---\n',
    'early.md': '---\r\nstatus: "ready"\r\n---\r\n',
    'marked.md': '\uFEFF--- \nstatus: ready\n---\n',
    'plain.yaml': 'status: ready\n',
    'body.md': '---\nstatus: draft\n---\nstatus: ready\n',
    'deep.yaml': 'status: draft\nitems:\n  - id: a\n    status: ready\n',
    'code.ts': 'status: ready\n',
  };
  const approved = Object.entries(documents).filter(([path, text]) => isApproved(path, text));
  expect(approved.map(([path]) => path)).toEqual(['nested.md', 'early.md', 'marked.md', 'plain.yaml']);
});

test('set-up installs for each tracked lockfile, builds a product, and stops at a failure', async () => {
  const path = tempRepository({
    'package.json': '{}',
    'package-lock.json': '{}',
    'a b/package-lock.json': '{}',
  });
  const [{ setup } = {}] = (await settings({ repos: [{ name: 'api', path }] })).products!;
  const env = cleanEnvironment();
  const tools = tempFolder();
  writeFiles(tools, { npm: '#!/bin/sh\necho "${PWD#"$TOP"}:$*"; exit "$CODE"\n' });
  const run = (CODE: string) =>
    execFileSync('/bin/sh', ['-c', setup!.command], {
      cwd: path,
      encoding: 'utf8',
      env: { ...env, PATH: `${tools}:${env.PATH}`, TOP: path, CODE },
    });
  expect(run('0')).toBe('/a b:ci\n:ci\n:run build --if-present\n');
  expect(() => run('1')).toThrow(expect.objectContaining({ stdout: '/a b:ci\n' }));
});
