import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { steer, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { harness } from '../../test/harness.ts';

const files = {
  'a.ts': 'one\ntwo\nthree\n',
  'src/b.ts': 'Two two\n',
  'c.md': 'two\n',
  '.gitignore': 'built\n',
};

async function toolsIn(cwd, call = { allow: ['edit', 'shell'] }) {
  const { run, mock } = await harness();
  return async (name, input) => {
    expect(await run(steer('use', { tools: [[name, input]] }), { cwd, ...call })).toMatchObject({
      status: 'answered',
    });
    const { text, isError } = mock.requests.at(-1).lastResult;
    return isError ? `error: ${text}` : text;
  };
}

test('Read numbers lines, pages, and caps its output', async () => {
  const cwd = tempFolder({ ...files, big: `${'x'.repeat(3000)}\n`.repeat(100), binary: '\0' });
  const use = await toolsIn(cwd);
  expect(await use('Read', { file_path: join(cwd, 'a.ts') })).toBe('1\tone\n2\ttwo\n3\tthree');
  expect(await use('Read', { file_path: 'a.ts', offset: 2, limit: 1 })).toBe(
    '2\ttwo\n[the file has 3 lines]',
  );
  expect(await use('Read', { file_path: 'big' })).toMatch(/^[^]{50000}\n\[cut/);
  expect(await use('Read', { file_path: 'binary' })).toBe('error: The file is not UTF-8 text.');
  expect(await use('Read', { file_path: 'src' })).toBe('error: That is not a file.');
  expect(await use('Read', {})).toMatch(/^error: [^]*file_path/);
});

test.each([
  ['a repository', tempRepository, 'built'],
  ['a plain folder', tempFolder, 'node_modules'],
])('Glob and Grep search %s', async (_, make, ignored) => {
  const cwd = make(files);
  writeFiles(cwd, { [`${ignored}/d.ts`]: 'two' });
  const use = await toolsIn(cwd);
  expect(await use('Glob', { pattern: '**/*.ts' })).toBe('a.ts\nsrc/b.ts');
  expect(await use('Glob', { pattern: '*.ts', path: ignored })).toBe(`${ignored}/d.ts`);
  expect(await use('Grep', { pattern: 'two', glob: '*.ts' })).toBe('a.ts\nsrc/b.ts');
  expect(await use('Grep', { pattern: '^T', '-i': true, output_mode: 'count', head_limit: 2 })).toMatch(
    /^a.ts:2\nc.md:1\n\[there are more/,
  );
  expect(await use('Grep', { pattern: 'two', path: 'a.ts', output_mode: 'content', '-B': 1 })).toBe(
    'a.ts-1-one\na.ts:2:two',
  );
});

test('a pattern that backtracks without end is an error result', async () => {
  const use = await toolsIn(tempFolder({ a: `${'a'.repeat(60)}!` }));
  expect(await use('Grep', { pattern: '^(a+)+$' })).toBe('error: a pattern took too long to match');
});

test('Write and Edit change exactly what they are told to', async () => {
  const cwd = tempFolder();
  const use = await toolsIn(cwd);
  const file_path = 'new/deep.txt';
  await use('Write', { file_path, content: '\uFEFFa\r\nb\r\nb\r\n' });
  expect(await use('Edit', { file_path, old_string: 'b', new_string: 'c' })).toMatch(/^error: .*2 times/);
  expect(await use('Edit', { file_path, old_string: 'z', new_string: 'c' })).toMatch(/^error: .*is not in/);
  await use('Edit', { file_path, old_string: 'b', new_string: '$&', replace_all: true });
  await use('Edit', { file_path, old_string: 'a\n', new_string: 'x\ny\n' });
  expect(readFileSync(join(cwd, file_path), 'utf8')).toBe('\uFEFFx\r\ny\r\n$&\r\n$&\r\n');
});

test('file tools stay inside the working folder and out of .git', async () => {
  const [cwd, outside] = [tempRepository(), tempFolder({ secret: 'private' })];
  const links = { folder: outside, file: `${outside}/secret`, dangling: `${outside}/new`, git: '.git' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
  symlinkSync('missing/../loop', join(cwd, 'loop'));
  const use = await toolsIn(cwd);
  for (const file_path of [`${outside}/secret`, 'folder/secret', 'file', 'dangling', 'folder/a/b']) {
    const refusal = `error: ${file_path} is outside the working folder.`;
    expect(await use('Read', { file_path })).toBe(refusal);
    expect(await use('Write', { file_path, content: 'x' })).toBe(refusal);
  }
  for (const file_path of ['.git/hooks/pre-commit', 'git/config', 'sub/.GIT']) {
    expect(await use('Write', { file_path, content: 'x' })).toContain('belongs to git');
  }
  expect(await use('Write', { file_path: 'loop', content: 'x' })).toContain('loop of links');
  expect(await use('Grep', { pattern: 'private' })).toBe('No matches');
  expect(await use('Glob', { pattern: '*', path: 'folder' })).toContain('outside the working folder');
  expect(readdirSync(outside)).toEqual(['secret']);
});

test('a tool that is not allowed is an error result', async () => {
  const cwd = tempFolder();
  const use = await toolsIn(cwd, {});
  expect(await use('Write', { file_path: 'o', content: 'x' })).toBe(
    'error: The tool Write is not allowed in this run.',
  );
  expect(await use('Bash', { command: 'touch p' })).toContain('not allowed');
  expect(readdirSync(cwd)).toEqual([]);
});

test('Bash has the call’s variables but not the key, and reports how it ended', async () => {
  const use = await toolsIn(tempFolder(), { allow: ['shell'], env: { TASK: 'faq' } });
  expect(await use('Bash', { command: 'echo "$TASK:$ANTHROPIC_API_KEY"' })).toBe('faq:\n');
  expect(await use('Bash', { command: 'echo no >&2; exit 3' })).toBe(
    'error: The command exited with code 3.\nno\n',
  );
  expect(await use('Bash', { command: 'sleep 600', timeout: 20 })).toContain('passed its deadline');
  expect(await use('Bash', { command: 'yes | head -c 999999; echo end' })).toMatch(
    /^\[cut[^]{49000,49100}end\n$/,
  );
});
