import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { ID, PIPELINE, specDojoItems } from './register-project.ts';

async function itemWithProducts() {
  const [api, web] = [tempRepository({ 'a.txt': 'old\n' }), tempRepository({ 'a.txt': 'old\n' })];
  const p = await specDojoItems({
    project: {
      repos: [
        { name: 'api', path: api },
        { name: 'web', path: web },
      ],
    },
  });
  p.order('maker', 'echo api >"$SPECDOJO_REPO_API/a.txt"; echo web >"$SPECDOJO_REPO_WEB/a.txt"');
  const landed = () => [api, web].map((product) => git(product, 'show', 'main:a.txt'));
  return { ...p, api, web, landed };
}

test('an item lands in each repository, and goes to review with the last', async () => {
  const p = await itemWithProducts();
  expect(await p.run(PIPELINE)).toMatchObject({ status: 'completed' });

  expect([p.landed(), (await p.item()).status]).toEqual([['api', 'web'], 'review']);
  expect(p.subjects()[0]).toBe(`exec(register ${ID}): Write it`);
  for (const top of [p.api, p.web, p.root])
    expect([git(top, 'status', '--porcelain'), git(top, 'branch', '--format=%(refname:short)')]).toEqual([
      '',
      'main',
    ]);
});

test('an item that lands in only some waits, and a resume lands the rest with no agent', async () => {
  const p = await itemWithProducts();
  const hook = '.git/hooks/reference-transaction';
  writeFiles(p.web, { [hook]: '#!/bin/sh\n! grep -q refs/heads/main\n' });

  expect(await p.run(PIPELINE)).toMatchObject({ status: 'failed' });
  expect(p.landed()).toEqual(['api', 'old']);
  expect(await p.item()).toMatchObject({
    status: 'waiting',
    blockReason: expect.stringContaining('integrated repositories: api; not integrated: web, project'),
  });
  expect(p.calls()).toEqual([`maker ${ID}`, `scribe ${ID}`]);

  rmSync(join(p.web, hook));
  expect(await p.run({ ...PIPELINE, resume: true })).toMatchObject({ status: 'completed' });
  expect([p.landed(), (await p.item()).status, p.calls()]).toEqual([['api', 'web'], 'review', []]);
  expect(git(p.api, 'rev-list', '--count', '--merges', 'main')).toBe('1');
});
