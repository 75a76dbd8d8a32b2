import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { cleanEnvironment, git, modelMock, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';

// These tests install what HEAD holds, and need the registry that npm is set up with.

const LONG_MS = 20 * 60_000;
vi.setConfig({ testTimeout: LONG_MS });

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'tasuki-install-')));
const clone = join(scratch, 'clone');
// Each install from git builds in a clone of its own. With one cache, only the first build compiles.
const installerEnv = { TURBO_CACHE_DIR: join(scratch, 'cache'), ...process.env, NODE_ENV: undefined };
let tarball: string;

beforeAll(async () => {
  git(scratch, 'clone', '--quiet', fileURLToPath(new URL('../..', import.meta.url)), clone);
  tarball = join(
    scratch,
    (await npm(clone, 'pack', '--pack-destination', scratch)).trim().split('\n').at(-1)!,
  );
}, LONG_MS);

afterAll(() => rmSync(scratch, { recursive: true, force: true }), LONG_MS);

test('packing leaves the clone clean', () => {
  expect(git(clone, 'status', '--short')).toBe('');
});

test('the root manifest, which cannot use the catalog, pins the catalog’s engine', () => {
  const { dependencies } = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'));
  expect(readFileSync(join(clone, 'pnpm-workspace.yaml'), 'utf8')).toContain(
    `quickjs-wasi: ${dependencies['quickjs-wasi']}\n`,
  );
});

test.each([
  ['the tarball', 'locally'],
  ['the tarball', 'globally'],
  ['a git URL', 'locally'],
  ['a git URL', 'globally'],
])('tasuki works when installed from %s, %s', async (from, how) => {
  const prefix = tempFolder({ 'package.json': '{}' });
  const source = from === 'the tarball' ? tarball : `git+${pathToFileURL(clone).href}`;
  await npm(prefix, 'install', ...(how === 'globally' ? ['-g', '--prefix', prefix] : []), source);
  const tasuki = join(prefix, how === 'globally' ? 'bin' : 'node_modules/.bin', 'tasuki');

  await expectReview(tasuki);
  await expectTask(tasuki);
  await expectPage(tasuki);
});

test('a plain npm project type-checks the packed libraries, and runs their READMEs’ examples', async () => {
  const names = ['agent-runner', 'run-state-machine', 'workflow-runner', 'exec-run'];
  const examples = names.map(exampleOf);
  const compilerOptions = { module: 'nodenext', target: 'es2023', strict: true, types: ['node'] };
  const project = tempFolder({
    'package.json': '{"type":"module"}',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'everything.ts': names.map((name, n) => `export * as package${n} from '@tasuki/${name}';\n`).join(''),
    'wrong.ts': `import { commitSubject } from '@tasuki/exec-run';\n// @ts-expect-error\ncommitSubject(1, 2);\n`,
    ...Object.fromEntries(examples.map(({ name, language, code }) => [`${name}.${language}`, code])),
  });
  const { devDependencies } = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'));
  const tools = ['typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);
  await npm(project, 'install', ...(await packWithSiblings(names)), ...tools);

  await run(join(project, 'node_modules/.bin/tsc'), [], project, cleanEnvironment());

  for (const { name, code } of examples) {
    const printed = await run(process.execPath, [`${name}.js`], project, cleanEnvironment());
    const promised = code.match(/(?<=console\.log\(.*; \/\/ ).*/g);
    expect(printed.trimEnd().split('\n'), name).toEqual(promised ?? [expect.stringMatching(/\S/)]);
  }
});

async function expectReview(tasuki: string): Promise<void> {
  const mock = await modelMock({ reply: () => ({ so: [{ findings: [] }] }) });
  const cwd = tempRepository();
  writeFiles(cwd, { 'README.md': 'A line to review\n' });
  const report = await run(
    tasuki,
    ['workflow', 'run', 'review-changes', '--json'],
    cwd,
    cleanEnvironment(mock.env),
  );
  expect(JSON.parse(report)).toMatchObject({ status: 'completed', result: { findings: [] } });
  expect(mock.requests[0].raw).toContain('+A line to review');
}

async function expectTask(tasuki: string): Promise<void> {
  const config = {
    agents: { bot: { use: 'command', command: 'echo Answers >faq.md' } },
    checks: { readme: 'test -s README.md' },
  };
  const cwd = tempRepository({ '.tasuki/config.yaml': JSON.stringify(config), 'README.md': '# Sample' });
  await run(tasuki, ['task', 'Write the FAQ'], cwd, cleanEnvironment());
  expect(git(cwd, 'show', 'HEAD:faq.md')).toBe('Answers');
}

async function expectPage(tasuki: string): Promise<void> {
  const server = spawn(tasuki, ['ui'], { cwd: tempRepository(), env: cleanEnvironment() });
  const ended = once(server, 'close');
  onTestFinished(async () => {
    server.kill();
    await ended;
  });
  const [address] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);

  const page = await (await fetch(address)).text();
  const [, scriptPath = 'no-script'] = /<script[^>]* src="([^"]+)"/.exec(page) ?? [];
  const script = await fetch(new URL(scriptPath, address));
  expect([script.status, script.headers.get('content-type')]).toEqual([
    200,
    expect.stringContaining('javascript'),
  ]);
  expect(await script.text()).not.toBe('');
}

function exampleOf(name: string) {
  const readme = readFileSync(join(clone, 'packages', name, 'README.md'), 'utf8');
  const [, language, code] = /^```(js|ts)\n([^]*?)^```/m.exec(readme) ?? [];
  if (!code) throw new Error(`The README of ${name} has no example`);
  return { name, language, code };
}

/** Only pnpm turns `workspace:` and `catalog:` into versions. */
async function packWithSiblings(names: string[]): Promise<string[]> {
  const folder = tempFolder();
  const filters = names.flatMap((name) => ['--filter-prod', `@tasuki/${name}...`]);
  const args = ['scripts/pnpm.mjs', ...filters, 'pack', '--pack-destination', folder];
  await run(process.execPath, args, clone, installerEnv);
  return readdirSync(folder).map((file) => join(folder, file));
}

function npm(cwd: string, ...args: string[]): Promise<string> {
  return run('npm', [...args, '--no-audit', '--no-fund'], cwd, installerEnv);
}

/** Gives stdout. Rejects with both streams if the program fails. */
async function run(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`);
  }
}
