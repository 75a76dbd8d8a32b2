import { tempFolder, type FileTree } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { findAgentType, openProject } from '../index.ts';

const READER = '---\nname: reader\ndescription: reads\ntools: Read, Grep\nmodel: haiku\n---\nYou read.\n';

async function find(name: string, files: FileTree, home: FileTree = {}) {
  return findAgentType(await openProject(tempFolder(files), { HOME: tempFolder(home) }), name);
}

test.each([
  ['as Claude Code writes it', READER],
  ['with a byte order mark and CRLF', `\uFEFF${READER.replaceAll('\n', '\r\n')}`],
  [
    'with a description that is not valid YAML',
    READER.replace('reads', 'Use when: reading. Example: "x": y\nuser: [go'),
  ],
  ['with its tools as a list', READER.replace(' Read, Grep', '\n  - Read\n  - Grep')],
])('a type is read %s', async (_, text) => {
  expect(await find('reader', { '.claude/agents/team/any-name.md': text })).toEqual({
    name: 'reader',
    tools: ['Read', 'Grep'],
    model: 'haiku',
    instructions: 'You read.',
  });
});

test('the project hides the user, who hides the built-in types', async () => {
  const home = {
    '.claude/agents/Plan.md': 'The user plans.',
    '.claude/agents/Explore.md': 'The user explores.',
  };
  const project = { '.claude/agents/Plan.md': 'The project plans.' };
  expect((await find('Plan', project, home)).instructions).toBe('The project plans.');
  expect((await find('Explore', project, home)).instructions).toBe('The user explores.');
  expect((await find('Explore', project)).disallowedTools).toContain('Edit');
});

test('plugin:name is found in an installed plugin before the project', async () => {
  const installPath = tempFolder({ 'agents/reader.md': READER });
  const home = {
    '.claude/plugins/installed_plugins.json': JSON.stringify({
      plugins: { 'kit@market': [{ installPath }] },
    }),
  };
  const project = { '.claude/agents/reader.md': 'A copy.' };
  expect((await find('kit:reader', project, home)).instructions).toBe('You read.');
  expect((await find('kit:reader', project)).instructions).toBe('A copy.');
});

test('a broken file fails only the type that it defines', async () => {
  const files = {
    '.claude/agents/broken.md': '---\ntools: [Read\n---\n',
    '.claude/agents/reader.md': READER,
  };
  expect((await find('reader', files)).model).toBe('haiku');
  await expect(find('broken', files)).rejects.toMatchObject({
    location: { file: expect.stringContaining('broken.md') },
  });
});

test('an unknown type gets a suggestion', async () => {
  await expect(find('explore', {})).rejects.toMatchObject({
    code: 'not_found',
    hint: 'Did you mean "Explore"?',
  });
});
