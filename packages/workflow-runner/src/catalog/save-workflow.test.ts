import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '@tasuki/run-options';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { runWorkflow, saveWorkflow } from '../index.ts';

const script = '\uFEFF// name: here\nexport const meta = { description: "d", "name": "a" + "b" };\nreturn 7';

async function setUp(files) {
  const place = { cwd: tempFolder(files), env: cleanEnvironment() };
  const { runId } = await runWorkflow({ script }, place);
  const project = await openProject(place.cwd, place.env);
  return { ...place, place, save: (options) => saveWorkflow(project, runId, options) };
}

test('a saved script runs by its new name, whatever that holds', async () => {
  const { cwd, env, place, save } = await setUp();
  const name = '../it\'s "new" $&';
  expect(await save({ name })).toEqual({ name, file: join(cwd, '.tasuki/workflows/it-s-new.js') });
  expect(await runWorkflow({ name }, place)).toMatchObject({ name, result: 7 });
  expect(await save({ user: true })).toEqual({ name: 'ab', file: join(env.HOME, '.tasuki/workflows/ab.js') });
  await expect(save({ name: '' })).rejects.toThrow('meta.name must be a non-empty string');
});

test('no file is replaced without force, and none that holds another workflow', async () => {
  const { cwd, save } = await setUp({ '.tasuki/workflows/ab.js': 'unfinished' });
  const { file } = await save();
  expect(readFileSync(join(cwd, '.tasuki/workflows/ab.js'), 'utf8')).toBe('unfinished');
  await expect(save()).rejects.toThrow('a workflow named "ab" is already saved here');
  expect(await save({ force: true })).toMatchObject({ file });
});
