import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, tempFolder, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { openProject } from '../index.ts';

const [CONFIG, TASKS] = ['.tasuki/config.yaml', '.tasuki/tasks.yaml'];
const AT_ONCE = { mayAdopt: async () => true, patienceMs: 0 };

async function opened() {
  const cwd = tempFolder({ [CONFIG]: 'checks: { old: "true" }', [TASKS]: 'tasks: [{ id: a, prompt: a }]' });
  const { pipeline, schedule } = await openProject(cwd, cleanEnvironment());
  const given = { checks: [...pipeline.checks, { id: 'own', command: 'true', timeoutMs: 1 }] };
  const checks = async (options = AT_ONCE) =>
    (await pipeline.followChecks!(given, options)).checks.map(({ id }) => id);
  return { cwd, checks, tasks: schedule.followEdits() };
}

test('an edit replaces the config’s checks alone, and a config that is emptied or removed takes none away', async () => {
  const { cwd, checks } = await opened();
  writeFiles(cwd, { [CONFIG]: 'checks: { new: "true" }' });
  expect(await checks()).toEqual(['new', 'own']);
  writeFiles(cwd, { [CONFIG]: '' });
  expect(await checks()).toEqual(['new', 'own']);
  rmSync(join(cwd, CONFIG));
  expect(await checks()).toEqual(['new', 'own']);
});

test('a half-saved file is waited for, and one that stays broken is named', async () => {
  const { cwd, checks, tasks } = await opened();
  writeFiles(cwd, { [CONFIG]: 'checks: { new: ', [TASKS]: '' });
  await expect(checks()).rejects.toMatchObject({ location: { file: join(cwd, CONFIG) } });
  await expect(tasks(AT_ONCE)).rejects.toMatchObject({ location: { file: join(cwd, TASKS) } });

  const waiting = checks({ ...AT_ONCE, patienceMs: 60_000 });
  setTimeout(() => writeFiles(cwd, { [CONFIG]: 'checks: { new: "true" }' }), 400);
  expect(await waiting).toEqual(['new', 'own']);
});
