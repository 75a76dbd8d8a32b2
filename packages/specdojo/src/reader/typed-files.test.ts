import { openProject } from '../../test/open-project.ts';
import { cleanEnvironment, specDojoProject, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';

test('a track’s numbers are read in any spelling', async () => {
  const entry = '{ id: T-1, name: "Fix", owner: DEV, duration_days: 0.50 } #12';
  const root = specDojoProject({
    files: { 'schedule/sch-track-web.yaml': `track: web\ntasks:\n- ${entry}` },
  });
  const { schedule } = await openProject(root, cleanEnvironment());
  expect(await schedule.readNodes()).toMatchObject([{ duration: 0.5 }]);
});

test.each([
  ['', 'the file is empty'],
  ['// Ours\n{\n  "version": 1\n}', 'Remove the comment'],
  ['{ "version": 1, "project": {} }', 'Did you mean "projects" for "project"?'],
])('the refusal of the SpecDojo config %j names its cause', async (text, cause) => {
  const root = tempFolder({ '.specdojo/specdojo.config.json': text });
  const error = await openProject(root, {}).catch((thrown) => thrown);
  expect(`${error.message} ${error.hint}`).toContain(cause);
});
