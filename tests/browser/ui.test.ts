import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@tasuki/test-kit';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { shell, task, taskProject } from '../tasks/project.ts';
import { fanOut, project, script } from '../workflows/project.ts';
import { openPage } from './page.ts';

const TWO_STEPS = script(`phase('Plan'); const plan = await agent('first');
phase('Build'); return [plan, await agent('second')];`);

/** A project whose mock holds back the answer to `second` until `release` is called. */
async function heldProject() {
  let release = () => {};
  const released = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  const held = await project({ 'two.js': TWO_STEPS }, ({ prompt }) =>
    prompt === 'second' ? released : undefined,
  );
  return { ...held, release };
}

const call = (page: Page, name: RegExp) => page.getByRole('option', { name });
const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const runStatus = (page: Page, status: string) =>
  page.locator('.head .status', { hasText: status }).waitFor();

test('follows a live run, by keyboard', async () => {
  const sample = await heldProject();
  const { page } = await openPage(sample);
  await page.getByText('Nothing has run here yet').waitFor();
  expect(page.url()).not.toContain('token');

  sample.start('workflow', 'run', 'two.js');
  await page.getByRole('link', { name: 'sample' }).press('Enter');
  await call(page, /first done/).waitFor();
  await call(page, /second running/).waitFor();
  expect(await page.locator('.phase strong').allTextContents()).toEqual(['Plan', 'Build']);

  await page.getByRole('listbox').press('End');
  const panel = page.getByRole('complementary', { name: 'second' });
  await panel.getByRole('tab', { name: 'Prompt' }).press('ArrowRight');
  await panel.getByText('No answer yet').waitFor();
  sample.release();
  await panel.getByText('echo:second').waitFor();
  await runStatus(page, 'completed');
  await page.keyboard.press('Escape');
  await panel.waitFor({ state: 'detached' });
});

test('answers the questions of a parked run, which then goes on', async () => {
  const sample = await project({
    'ask.js': script(`const version = await ask('Which version?');
      return { version, publish: await ask('Publish?', { schema: { type: 'boolean' } }) };`),
  });
  expect((await sample.tasuki('workflow', 'run', 'ask.js')).code).toBe(75);
  const { page } = await openPage(sample);
  const needs = page.getByRole('region', { name: 'Needs you' });
  await needs.getByRole('textbox', { name: 'Which version?' }).fill('2.0');
  await needs.getByRole('button', { name: 'Answer' }).click();

  await page
    .getByRole('row', { name: /paused/ })
    .getByRole('link')
    .click();
  await page.locator('.head').getByRole('button', { name: 'yes' }).click();
  await runStatus(page, 'completed');
  await tab(page, 'Result');
  const result = await page.locator('pre', { hasText: 'version' }).textContent();
  expect(JSON.parse(result ?? '')).toEqual({ version: '2.0', publish: true });
});

test('resumes a killed run, and pays for no call twice', async () => {
  const sample = await heldProject();
  const run = sample.start('workflow', 'run', 'two.js');
  await eventually(() => sample.mock.prompts.includes('second'));
  await run.kill('SIGKILL');

  const { page, ui } = await openPage(sample);
  const need = page.getByRole('listitem').filter({ hasText: 'interrupted' });
  await need.getByRole('button', { name: 'Resume' }).click();
  await page.getByText('This server is running wf_').waitFor();
  await page
    .getByRole('row', { name: /running/ })
    .getByRole('link')
    .click();
  await call(page, /first cached/).waitFor();
  sample.release();
  await runStatus(page, 'completed');
  expect(sample.mock.prompts).toEqual(['first', 'second', 'second']);

  expect((await ui.kill('SIGINT')).code).toBe(0);
  await page.getByText('The server does not answer').first().waitFor();
});

test('shows an agent’s markup as text', async () => {
  const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script><b>bold</b>';
  const sample = await project(
    {
      'markup.js': script(
        `const said = await agent('speak'); log(said); await agent(said, { label: said, phase: said }); return said;`,
      ),
    },
    () => ({ text: markup }),
  );
  await sample.tasuki('workflow', 'run', 'markup.js');
  const { page } = await openPage(sample);
  await page.getByRole('link', { name: 'sample' }).click();
  await call(page, /onerror/).click();

  const showsItAsText = async (part: string, name: string) => {
    await tab(page, name);
    await page.locator(`${part} pre`, { hasText: markup }).waitFor();
    expect(await page.locator('main :is(img, script, b)').count()).toBe(0);
  };
  for (const name of ['Prompt', 'Answer', 'Log']) await showsItAsText('aside', name);
  for (const name of ['Messages', 'Result']) await showsItAsText('section', name);
  expect(await page.title()).toContain('Tasuki');
});

test('draws only the calls in view, and reaches the last', async () => {
  const sample = await project({ 'many.js': fanOut(200) });
  await sample.tasuki('workflow', 'run', 'many.js');
  const { page } = await openPage(sample);
  await page.getByRole('link', { name: 'sample' }).click();
  await page.getByRole('listbox').press('End');
  await page.getByRole('option', { name: /call 200/, selected: true }).waitFor();
  for (let presses = 0; presses < 10; presses++) await page.keyboard.press('ArrowUp');
  await page.getByRole('option', { name: /call 190/, selected: true }).waitFor();
  expect(await page.getByRole('option').count()).toBeLessThan(100);

  await page.getByRole('searchbox').fill('call 100');
  await call(page, /call 100/).waitFor();
  expect(await page.getByRole('option').count()).toBe(1);
});

test('shows a task’s checks and diff in the graph, and lands its branch', async () => {
  const sample = taskProject(
    [shell('faq', 'echo "<b>Why?</b>" >FAQ.md'), task('constructor', { needs: ['faq'] })],
    { land: 'branch', checks: { test: 'echo all is well' } },
  );
  await sample.run('exec', 'run', '--task', 'faq');
  const { page } = await openPage(sample);
  await page.getByRole('link', { name: 'Tasks' }).click();
  await page.locator('.node.critical', { hasText: 'in-review' }).click();
  await page.locator('summary', { hasText: 'test' }).first().click();
  await page.getByText('all is well').waitFor();
  await tab(page, 'Diff');
  await page.getByText('+<b>Why?</b>').waitFor();

  await page.getByRole('button', { name: 'Land' }).click();
  await page.locator('.node', { hasText: 'landed' }).waitFor();
  expect(existsSync(join(sample.cwd, 'FAQ.md'))).toBe(true);
});

test('without the token, says how to get it', async () => {
  const { page } = await openPage(await project({ 'README.md': '' }));
  await page.getByText('Nothing has run here yet').waitFor();
  await page.evaluate('localStorage.clear()');
  await page.getByText('Open the whole address').waitFor();
});
