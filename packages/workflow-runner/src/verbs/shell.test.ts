import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { edited, Workbench } from '../../test/workbench.ts';

const SHELL = { allow: ['shell' as const] };

test('a command gives its code and streams, whatever its exit, and with secrets masked', async () => {
  const body = `return Promise.all([
    sh('cat; echo "$MY_TOKEN" >&2; exit 3', { input: 'in' }),
    sh('kill -TERM $$').then(({ code }) => code),
    sh('yes | head -c 3000000').then(({ stdout, truncated }) => [stdout.length, truncated]),
  ])`;
  const report = await new Workbench().run(body, {
    ...SHELL,
    env: cleanEnvironment({ MY_TOKEN: 'hush-hush-hush' }),
  });
  expect(report).toMatchObject({
    status: 'completed',
    result: [{ code: 3, stdout: 'in', stderr: '[redacted]\n' }, 143, [1024 * 1024, true]],
    calls: { live: 0 },
  });
});

test('a template’s values stay text, bare, in double quotes and in a here-document', async () => {
  const bench = new Workbench();
  const value = `a  b' "c" $(touch made) \`touch made\` * \\n;\nEND`;
  const body = `const results = await Promise.all([
    sh\`printf '[%s]' \${args} \${''} \${[1, 'x y']} \${[]}\`,
    sh\`printf '[%s]' "it's \${args}!"\`,
    sh\`cat <<END\n\${args}\nEND\`,
    sh\`x=1; printf '%s\\n' \\\${x}\`,
  ]);
  return results.map(({ stdout }) => stdout)`;
  const { result } = await bench.run(body, { ...SHELL, args: value });
  expect(result).toEqual([`[${value}][][1][x y]`, `[it's ${value}!]`, `${value}\n`, '1\n']);
  expect(existsSync(join(bench.cwd, 'made'))).toBe(false);
});

test('a wrong use, or a passed deadline, rejects with the cause', async () => {
  const body = `return Promise.all([
    sh\`echo \${null}\`, sh\`echo 'a \${1}'\`, sh(''), sh('true', { timeot: '1s' }), sh('sleep 60', { timeout: '50ms' }),
  ].map((call) => call.catch(({ message }) => message)))`;
  expect((await new Workbench().run(body, SHELL)).result).toEqual(
    [
      'was given null',
      'between single quotes',
      'expects a command',
      'unknown key "timeot"',
      'passed its deadline',
    ].map((text) => expect.stringContaining(text)),
  );
});

test('without the permission nothing runs, and a swallowed refusal still shows', async () => {
  const bench = new Workbench();
  const report = await bench.run(`return parallel([() => sh('touch made')])`, { allow: ['edit'] });
  expect(report).toMatchObject({
    status: 'completed_with_failures',
    failures: [
      { label: '$ touch made', message: 'sh() needs the shell permission. Run it with --allow edit,shell.' },
    ],
  });
  expect(existsSync(join(bench.cwd, 'made'))).toBe(false);
});

test('a command replays, and the preview lists those that an edit runs again', async () => {
  const bench = new Workbench();
  const body = (prompt: string) =>
    `await sh('echo a >> log'); await agent('${prompt}'); await sh('echo b >> log');`;
  await bench.run(body('one'), SHELL);
  await bench.resume();
  expect(await bench.preview(edited(body('two')))).toMatchObject({
    kept: [{ label: '$ echo a >> log' }],
    commands: [{ label: '$ echo b >> log' }],
  });
  await bench.resume(edited(body('two')));
  expect(readFileSync(join(bench.cwd, 'log'), 'utf8')).toBe('a\nb\nb\n');
});

test('a script may have its own sh, ask and task', async () => {
  const body = `const sh = 1; let ask = 2; function task() { return 3 } return [sh, ask, task(), typeof globalThis.sh]`;
  expect((await new Workbench().run(body)).result).toEqual([1, 2, 3, 'function']);
});
