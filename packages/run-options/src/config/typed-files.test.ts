import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { openProject, readPlanFile } from '../index.ts';

const open = (name: string, text: string) =>
  openProject(tempFolder({ [`.tasuki/${name}`]: text }), cleanEnvironment());
const readTasks = async (text: string) => (await open('tasks.yml', text)).schedule.readNodes();
const task = (line: string) => `tasks:\n  - id: a\n    prompt: Do it\n    ${line}\n`;

describe('a file is read as it was meant', () => {
  test('with CR for its line ends, even after a comment', async () => {
    const { pipeline } = await open('config.yaml', '# Ours\rchecks:\r  test: npm test\r');
    expect(pipeline.checks).toMatchObject([{ command: 'npm test' }]);
  });

  test('with ids that look like numbers, dates and answers', async () => {
    const ids = ['7', '007', '1.0', '1.1', '1.10', '1e3', '0x1F', '12345678901234567890', '2027-01-31', 'no'];
    const nodes = await readTasks(`tasks:\n${ids.map((id) => `- { id: ${id}, prompt: x }\n`).join('')}`);
    expect(nodes.map(({ id }) => id)).toEqual(ids);
  });

  test('with numbers in any spelling', async () => {
    const config = 'version: "1"\nrepairs: 2.0\nprices: { m: { input: 0.50, output: 1e1 } }';
    expect(await open('config.yaml', config)).toMatchObject({
      pipeline: { repairs: 2 },
      prices: { m: { input: 0.5, output: 10 } },
    });
  });

  test('with names between commas', async () => {
    expect(await readTasks(task('needs: b, c,'))).toMatchObject([{ needs: ['b', 'c'] }]);
  });

  test('with a comma inside one glob, and text that only starts with a curly quote', async () => {
    const nodes = await readTasks(task('paths: src/*.{ts,tsx}\n    title: “Save” says “Svae” # 2nd try'));
    expect(nodes).toMatchObject([{ title: '“Save” says “Svae”' }]);
  });

  test('with one anchor for hundreds of tasks', async () => {
    const others = Array.from({ length: 300 }, (_, index) => `- { <<: *first, id: t${index} }\n`);
    expect(await readTasks(`tasks:\n- &first { id: a, prompt: x }\n${others.join('')}`)).toHaveLength(301);
  });

  test.each(['\r', '\r\n', ' \n'])('with a plan’s lines ended by %j', async (end) => {
    const plan = ['---', 'tasuki:', '  mode: review', '---', 'Read it.'].join(end);
    const project = await open('plan.md', plan);
    expect(await readPlanFile(project, '.tasuki/plan.md')).toMatchObject({ mode: 'review' });
  });
});

test.each([
  [task('paths: src, docs'), 4, 'put several paths in brackets'],
  [task('paths: [“src”]'), 4, 'curly quotes'],
  [task('title: “Fix: login”'), 4, 'straight quotes'],
  [task('title: Fix bug #12 in login'), 4, '"#12" starts a comment'],
  [task('paths: *.md'), 4, 'Put quotes around text that starts with "*"'],
  [task('id: b'), 4, 'duplicate key "id"'],
  [task('title:Fix'), 4, 'Put a space after the colon'],
  [task('title：Fix'), 4, 'Line 4 has a full-width colon'],
  [task('tilte: Fix'), 4, 'Did you mean "title"?'],
  [task('allow: shell, wbe'), 4, 'Did you mean "web"?'],
  [task('agent: claud'), 4, 'Did you mean "claude"?'],
  ['tasks:\n\u3000- id: a\n', 2, 'Line 2 has a full-width space'],
  ['tasks:\n\t- id: a\n', 2, 'Tabs are not allowed'],
  ['taks:\n  - id: a\n', 1, 'Did you mean "tasks"?'],
  ['```yaml\ntasks: []\n```\n', 1, 'Remove the lines of backticks'],
])('the refusal of %j names its line and its cause', async (text, line, cause) => {
  const error = await readTasks(text).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'invalid_config', location: { line } });
  expect(`${error.message} ${error.hint}`).toContain(cause);
});

test.each([
  ['agents: { a: { use: api, timout: 1m } }', 'timeout'],
  ['checks: { a: { comand: x } }', 'command'],
  ['prices: { a: { input: 1, ouput: 2 } }', 'output'],
  ['worktree: { stup: x }', 'setup'],
  ['worktree: { setup: { command: x, Timeout: 1m } }', 'timeout'],
  ['check_concurrency: 1', 'checkConcurrency'],
])('the misspelt key in %j gets a suggestion', async (text, meant) => {
  await expect(open('config.yaml', text)).rejects.toMatchObject({ hint: `Did you mean "${meant}"?` });
});

test('a .yml file beside a .yaml one is not passed over', async () => {
  const root = tempFolder({ '.tasuki/config.yaml': '', '.tasuki/config.yml': 'checks: { test: npm test }' });
  await expect(openProject(root, {})).rejects.toThrow('would be ignored, since config.yaml is there too');
});
