import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, modelMock, runCli, steer, tempRepository } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { leftovers } from '../crash/harness.ts';
import { realAgentEnvironment } from './environment.ts';

const TEST = `import assert from 'node:assert';
import { readdirSync } from 'node:fs';
for (const name of readdirSync('lib')) assert.equal((await import('./lib/' + name)).double(2), 4, name + ' is wrong');
`;

const write = (file: string, body: string) => ({
  tools: [['Write', { file_path: `lib/${file}`, content: `export const double = (n) => ${body};\n` }]] as [
    string,
    object,
  ][],
});

test('the real claude edits a graph of tasks, mends a failed check, and its work lands', async () => {
  const mend = {
    tools: [['Bash', { command: "sed -i 's/n \\* 3/n * 2/' lib/b.mjs" }]] as [string, object][],
  };
  const mock = await modelMock({
    reply: ({ prompt }) => (prompt.includes('b.mjs is wrong') ? mend : undefined),
  });
  const tasks = [
    { id: 'a', prompt: steer('Write a', write('a.mjs', 'n + n')) },
    { id: 'b', prompt: steer('Write b', write('b.mjs', 'n * 3')) },
    { id: 'c', prompt: steer('Write c', write('c.mjs', 'n << 1')), needs: ['a', 'b'] },
  ];
  const cwd = tempRepository({
    'package.json': '{ "scripts": { "test": "node test.mjs" } }',
    'test.mjs': TEST,
    'lib/first.mjs': 'export const double = (n) => 2 * n;\n',
    '.tasuki/config.yaml': 'agents: { claude: { allow: shell } }\nchecks: { test: npm test }\n',
    '.tasuki/tasks.yaml': JSON.stringify({ tasks }),
  });
  const env = { ...realAgentEnvironment(mock), npm_config_update_notifier: 'false' };

  const { code, stdout, stderr } = await runCli(
    ['exec', 'run', '--auto', '--loop', '--parallel', '2', '--json'],
    { cwd, env },
  );

  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/failed +b: check test[^]*repair +b/);
  expect(JSON.parse(stdout).usage.costUsd).toBeGreaterThan(0);
  expect(git(cwd, 'ls-files', 'lib').split('\n')).toEqual([
    'lib/a.mjs',
    'lib/b.mjs',
    'lib/c.mjs',
    'lib/first.mjs',
  ]);
  expect(readFileSync(join(cwd, 'lib/b.mjs'), 'utf8')).toContain('n * 2');
  expect(leftovers(cwd)).toEqual([]);
});
