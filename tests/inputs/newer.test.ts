import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { task, taskProject } from '../tasks/project.ts';

const REFUSAL = /the file has the newer format version 2, and this Tasuki reads up to 1\s+Upgrade Tasuki\./;

test.for(['config', 'tasks'])('a newer %s file is called newer, whatever else it holds', async (name) => {
  const { run } = taskProject([task('one')], {}, { [`.tasuki/${name}.yaml`]: 'novelty: 1\nversion: "2"\n' });
  const { code, stderr } = await run('exec', 'status');
  expect([code, stderr]).toEqual([1, expect.stringMatching(REFUSAL)]);
  expect(stderr).toContain(`${name}.yaml:2`);
});

test.for([
  ['item', /pjr-\w{4}-first\.md$/, 'version'],
  ['history', /events\/pjr-\w{4}\.yaml$/, 'v'],
] as const)('a newer %s in the register is called newer', async ([, pattern, key]) => {
  const { run, cwd } = taskProject([]);
  await run('register', 'add', '--type', 'issue', '--title', 'First');
  const file = join(
    cwd,
    readdirSync(cwd, { recursive: true, encoding: 'utf8' }).find((path) => pattern.test(path))!,
  );
  writeFileSync(file, readFileSync(file, 'utf8').replace(`${key}: 1`, `${key}: 2`));

  const id = /pjr-\w{4}/.exec(file)![0].toUpperCase();
  const { code, stderr } = await run('register', 'start', '--id', id);
  expect([code, stderr]).toEqual([1, expect.stringMatching(REFUSAL)]);
});
