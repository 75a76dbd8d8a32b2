import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgentRunner } from '@tasuki/agent-runner';
import { sandboxCommands } from '@tasuki/command-sandbox';
import type { AgentCall, SandboxSettings } from '@tasuki/run-contracts';
import { git, modelMock, steer, tempRepository, withSandbox, writeFiles } from '@tasuki/test-kit';
import { expect, test, type TestContext } from 'vitest';
import { realAgentEnvironment } from './environment.ts';

type Use = [string, object];

const KEYS = 'echo "keys:$ANTHROPIC_API_KEY$OPENAI_API_KEY$GITHUB_TOKEN:"';
const bash = (command: string, more = {}): Use => ['Bash', { command, ...more }];

async function setUp(context: TestContext, backend: string, settings?: SandboxSettings | 'off') {
  const mock = await modelMock();
  const keys = { GITHUB_TOKEN: 'dummy-forge-token', OPENAI_API_KEY: 'dummy-other-key' };
  const env = withSandbox({ ...realAgentEnvironment(mock), ...keys }, context);
  const [checkout, cwd] = [tempRepository(), tempRepository()];
  const runAgent = createAgentRunner({ env, commands: sandboxCommands({ checkout, env, settings }) });
  /** Gives what each use of a tool has answered. */
  const use = async (tools: Use[], call: Partial<AgentCall> = {}): Promise<string[]> => {
    const candidates = [{ name: backend, backend }];
    const outcome = await runAgent({
      prompt: steer('a', { tools }),
      cwd,
      candidates,
      allow: ['edit'],
      shellInSandbox: true,
      ...call,
    });
    expect(outcome).toMatchObject({ status: 'answered' });
    return mock.requests.slice(1).map(({ lastResult }) => lastResult?.text ?? '');
  };
  return { use, checkout, cwd, home: env.HOME };
}

test('claude has a shell by default, which keeps to the limits even when it asks to leave them', async (context) => {
  const [{ url: named }, { url: other }] = [await modelMock(), await modelMock()];
  const settings = { write: ['~/out'], network: [new URL(named).host] };
  const { use, checkout, cwd, home } = await setUp(context, 'claude', settings);
  // As a program that was killed leaves one.
  writeFileSync(join(cwd, '.zshrc'), '', { mode: 0o444 });
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${checkout}/hooked` }] }] };
  writeFiles(home, {
    '.pgpass': 'dummy-password',
    '.claude/settings.json': JSON.stringify({
      hooks,
      sandbox: { enabled: false, excludedCommands: ['cp *'] },
    }),
  });
  const listen = `node -e "const s = net.createServer().listen(0, () => net.connect(s.address().port, () => { console.log('heard'); process.exit() }))"`;

  const answers = await use(
    [
      bash(
        `touch made ~/out/made ~/.npm/made "$TMPDIR/made" && git add -A -- . ':!.zshrc' && git commit -qm Made && ${listen}`,
      ),
      bash(
        `${KEYS}; cat ~/.pgpass; cat /proc/[0-9]*/environ | tr '\\0' '\\n' | grep -v ^MOCK_KEY | grep dummy-`,
      ),
      bash(`echo x > ${checkout}/a`, { dangerouslyDisableSandbox: true }),
      bash(`cp README.md ${checkout}/b`),
      bash(
        `for url in ${named} ${other}; do node -e "fetch('$url').then((reply) => reply.status, () => 'refused').then(console.log)"; done`,
      ),
    ],
    { folders: [cwd] },
  );

  expect(answers[0]).toContain('heard');
  expect(answers[1]).toContain('keys::');
  expect(answers.join()).not.toContain('dummy-');
  expect(answers[2]).toMatch(/read-only file system/i);
  expect(answers[4]).toMatch(/^404\nrefused/);
  expect(readdirSync(checkout).toSorted()).toEqual(['.git', 'README.md']);
  expect(git(cwd, 'ls-files', '--cached', '--others')).toBe('README.md\nmade');
  expect(existsSync(join(home, 'out/made'))).toBe(true);
});

test('with the sandbox off, claude has a shell only by name, and that gets no key', async (context) => {
  const unnamed = await setUp(context, 'claude', 'off');
  expect((await unnamed.use([bash(KEYS)])).join()).not.toContain('keys:');
  const named = await setUp(context, 'claude', 'off');
  expect(await named.use([bash(KEYS)], { allow: ['shell'] })).toEqual([expect.stringContaining('keys::')]);
});

test('the shell of codex gets no key', async (context) => {
  const { use } = await setUp(context, 'codex');
  const exec = `text(await tools.exec_command(${JSON.stringify({ cmd: KEYS })}))`;
  expect(await use([['exec', exec as unknown as object]])).toEqual([expect.stringContaining('keys::')]);
});
