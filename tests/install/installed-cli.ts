import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import {
  cleanEnvironment,
  git,
  modelMock,
  tempFolder,
  tempRepository,
  withSandbox,
  writeFiles,
} from '@tasuki/test-kit';
import { expect, onTestFinished, type TestContext } from 'vitest';

/** Node starts each of its warnings with its process id. */
const NODE_WARNING = /\(node:\d+\)/;

const SCRIPT = `export const meta = { name: 'greet', description: 'Greets' };
return parallel(args.map((name) => () => agent('Greet ' + name)));`;

/** An installed `tasuki`, which finds `node` as the first on its PATH. */
export class InstalledCli {
  readonly #program: string;
  readonly #node: string;

  constructor(program: string, node: string) {
    this.#program = program;
    this.#node = node;
  }

  async expectDemo() {
    expect(await this.#run(['demo'], tempFolder(), this.#environment())).not.toBe('');
  }

  async expectReview() {
    const mock = await modelMock({ reply: () => ({ so: [{ findings: [] }] }) });
    const cwd = tempRepository();
    writeFiles(cwd, { 'README.md': 'A line to review\n' });
    const args = ['workflow', 'run', 'review-changes', '--json'];
    const report = JSON.parse(await this.#run(args, cwd, this.#environment(mock.env)));
    expect(report).toMatchObject({ status: 'completed', result: { findings: [] } });
    expect(mock.requests[0].raw).toContain('+A line to review');
  }

  async expectResume() {
    const mock = await modelMock();
    const [cwd, env] = [tempRepository({ 'greet.js': SCRIPT }), this.#environment(mock.env)];
    const workflow = async (...args: string[]) =>
      JSON.parse(await this.#run(['workflow', ...args, '--json'], cwd, env));
    const { runId } = await workflow('run', './greet.js', '--args', '["Ada"]');
    expect(await workflow('resume', runId, '--args', '["Ada","Alan"]')).toMatchObject({
      result: ['echo:Greet Ada', 'echo:Greet Alan'],
      calls: { live: 1, cached: 1 },
    });
  }

  async expectTask() {
    const config = {
      agents: { bot: { use: 'command', command: 'node --version >version.txt' } },
      checks: { written: 'test -s README.md' },
    };
    const cwd = tempRepository({ '.tasuki/config.yaml': JSON.stringify(config), 'README.md': '# Sample' });
    await this.#run(['task', 'Note the version of Node'], cwd, this.#environment());
    const version = execFileSync(this.#node, ['--version'], { encoding: 'utf8' }).trim();
    expect(git(cwd, 'show', 'HEAD:version.txt')).toBe(version);
  }

  /** The sandbox's helper is a program of its own, beside the bundle. */
  async expectSandbox(context: TestContext) {
    const config = { agents: { bot: { command: 'echo >a.txt' } }, checks: { confined: 'test ! -w "$HOME"' } };
    const cwd = tempRepository({ '.tasuki/config.yaml': JSON.stringify(config) });
    await this.#run(['task', 'Write a.txt'], cwd, withSandbox(this.#environment(), context));
    expect(git(cwd, 'ls-files', 'a.txt')).toBe('a.txt');
  }

  async expectPage() {
    const server = spawn(this.#program, ['ui'], { cwd: tempRepository(), env: this.#environment() });
    const [ended, stderr] = [once(server, 'close'), text(server.stderr)];
    onTestFinished(() => void server.kill());
    const [address] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);

    const page = await (await fetch(address)).text();
    const [, scriptPath = 'no-script'] = /<script[^>]* src="([^"]+)"/.exec(page) ?? [];
    const script = await fetch(new URL(scriptPath, address));
    expect(script.headers.get('content-type')).toContain('javascript');
    expect(await script.text()).not.toBe('');

    const headers = { authorization: `Bearer ${new URL(address).hash.replace('#token=', '')}` };
    const overview = await fetch(new URL('/api/overview', address), { headers });
    expect(await overview.json()).toMatchObject({ runs: [] });

    server.kill();
    expect(await stderr).not.toMatch(NODE_WARNING);
  }

  async expectMcp() {
    const mock = await modelMock();
    const place = { cwd: tempRepository(), env: this.#environment(mock.env) };
    const server = new StdioClientTransport({
      command: this.#program,
      args: ['mcp'],
      ...place,
      stderr: 'pipe',
    });
    const stderr = text(server.stderr);
    const client = new Client({ name: 'test', version: '1.0.0' });
    onTestFinished(() => client.close());
    await client.connect(server);

    const { content } = await client.callTool({
      name: 'Workflow',
      arguments: { script: SCRIPT, args: ['Ada'] },
    });
    expect(JSON.parse(content[0].text)).toMatchObject({ status: 'completed', result: ['echo:Greet Ada'] });

    await client.close();
    expect(await stderr).not.toMatch(NODE_WARNING);
  }

  async #run(args: string[], cwd: string, env: NodeJS.ProcessEnv) {
    const { stdout, stderr } = await run(this.#program, args, cwd, env);
    expect(stderr).not.toMatch(NODE_WARNING);
    return stdout;
  }

  #environment(extra?: Record<string, string>) {
    const [env, bin] = [cleanEnvironment(extra), tempFolder()];
    symlinkSync(this.#node, join(bin, 'node'));
    return { ...env, PATH: `${bin}${delimiter}${env.PATH}` };
  }
}

/** Rejects with both streams if the program fails. */
export async function run(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv) {
  try {
    return await promisify(execFile)(program, args, { cwd, env });
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`);
  }
}
