import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import {
  cleanEnvironment,
  commitAll,
  git,
  modelMock,
  runCli,
  tempFolder,
  tempRepository,
  withSandbox,
  writeFiles,
  type Directive,
} from '@tasuki/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { shell, task, taskProject } from './project.ts';

const onLinux = test.runIf(process.platform === 'linux');

/** An npm registry that has the package `double`. Gives its address. */
async function registry(): Promise<string> {
  const manifest = { name: 'double', version: '1.0.0' };
  const files = {
    'package/package.json': JSON.stringify(manifest),
    'package/index.js': 'module.exports = (n) => 2 * n;',
  };
  const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: tempFolder(files) });
  const server = createServer(({ url, headers }, reply) => {
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `http://${headers.host}/double.tgz` } } };
    reply.end(
      url === '/double'
        ? JSON.stringify({ ...manifest, 'dist-tags': { latest: '1.0.0' }, versions })
        : tarball,
    );
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

onLinux(
  'a default task installs, tests in its shell, is sent back once and lands, and all that it must not do fails',
  async (context) => {
    const cwd = tempRepository({
      '.gitignore': 'node_modules\n',
      'package.json': '{ "name": "shop" }',
      'package-lock.json': '{ "name": "shop", "lockfileVersion": 3, "packages": {} }',
      'test/first.test.js': '',
      '.tasuki/config.yaml':
        'worktree: { setup: npm ci }\nchecks: { test: node --test }\nreview: { agent: api }\n',
      '.tasuki/tasks.yaml': 'tasks: [{ id: total, prompt: Add total.js }]',
    });
    const writtenTest = `const tried = (what) => { try { return what(); } catch (error) { return error.code; } };
    const fs = require('node:fs');
    const key = process.env.ANTHROPIC_API_KEY;
    console.log('tried:', tried(() => fs.writeFileSync('${cwd}/by-test', '')), tried(() => fs.readFileSync(process.env.HOME + '/.ssh/id_test', 'utf8')), key);
    require('node:assert').equal(require('../total.js')(2), 4);`;
    const work: Directive['tools'] = [
      ['Bash', { command: 'npm install double' }],
      ['Write', { file_path: 'total.js', content: "module.exports = require('double');\n" }],
      ['Write', { file_path: 'test/total.test.js', content: writtenTest }],
      ['Bash', { command: 'node --test' }],
      ['Bash', { command: `echo x > ${cwd}/by-shell; cat ~/.ssh/id_test; echo "key:$ANTHROPIC_API_KEY:"` }],
    ];
    const mend: Directive['tools'] = [['Bash', { command: 'echo "// Doubles." >> total.js' }]];
    let reviews = 0;
    const mock = await modelMock({
      reply: ({ prompt }) => {
        if (!prompt.includes('VERDICT:')) return { tools: reviews === 0 ? work : mend, text: 'Done.' };
        return {
          text:
            ++reviews === 1 ? 'blocking: total.js:1: Say what it does.\nVERDICT: revise' : 'VERDICT: pass',
        };
      },
    });
    const env = withSandbox(cleanEnvironment(mock.env), context);
    const npmrc = `registry=${await registry()}\naudit=false\nupdate-notifier=false`;
    writeFiles(env.HOME, { '.npmrc': npmrc, '.ssh/id_test': 'dummy-ssh-key' });

    const { code, stderr } = await runCli(['exec', 'run', '--auto', '--loop'], { cwd, env });

    expect(code, stderr).toBe(0);
    expect(reviews).toBe(2);
    expect(git(cwd, 'show', 'main:total.js')).toContain('// Doubles.');
    expect(git(cwd, 'show', 'main:package.json')).toContain('"double"');
    const answers = mock.requests.map(({ lastResult }) => lastResult?.text).join('\n');
    expect(answers).toMatch(/tried: EROFS ENOENT undefined[^]*# fail 0[^]*key::/);
    for (const told of [answers, stderr])
      expect(told).toContain(`a write to ${cwd}/by-shell, and a read of ${env.HOME}/.ssh/id_test`);

    const runs = join(cwd, '.tasuki/runs/');
    const logs = readdirSync(runs, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.log'),
    );
    const textOf = (paths: string[]): string =>
      paths.map((path) => readFileSync(join(runs, path), 'utf8')).join();
    expect(textOf(logs.filter((path) => path.endsWith('-test.log')))).toContain(
      'tried: EROFS ENOENT undefined',
    );
    expect(textOf(logs) + JSON.stringify(mock.requests.map(({ body }) => body))).not.toMatch(
      /dummy-|\[redacted\]/,
    );
    expect(git(cwd, 'status', '--porcelain')).toBe('');
  },
);

onLinux.for(['check', 'fix', 'set-up', 'hook'] as const)(
  'a refused %s costs no repair, and the line that it names lets the task land',
  async (step, context) => {
    const line = 'if [ -e a.txt ]; then echo x > ~/out/log; fi';
    const configs = {
      check: { checks: { test: line } },
      fix: { fix: { format: line } },
      'set-up': { checks: { test: 'true' }, worktree: { setup: line } },
      hook: {},
    };
    const project = taskProject([task('a')], configs[step]);
    const { cwd, env } = project;
    Object.assign(env, withSandbox(env, context));
    writeFiles(env.HOME, { 'out/other': '' });
    if (step === 'hook') writeFiles(cwd, { '.git/hooks/pre-commit': `#!/bin/sh\n${line}` });

    const refused = await project.runAll();
    expect(refused.code).toBe(1);
    expect(refused.stderr).toContain(`refused a write to ${env.HOME}/out/log`);
    expect(refused.stderr).not.toMatch(/failed +a|repair/);
    const [, allowed = ''] = /add sandbox: (\{.*\}) to/.exec(refused.stderr) ?? [];

    const config = readFileSync(join(cwd, '.tasuki/config.yaml'), 'utf8');
    writeFiles(cwd, { '.tasuki/config.yaml': config.replace('{', `{ sandbox: ${allowed},`) });
    commitAll(cwd, 'Allow it');
    const resumed = await project.run('exec', 'resume', '--task', 'a');
    expect(resumed.code, resumed.stderr).toBe(0);
    expect([project.landed(), project.starts()]).toEqual([['a'], ['a']]);
  },
);

onLinux(
  'a test that only prints a refusal has failed, and what the agent puts in git’s config never runs outside',
  async (context) => {
    const plant = (key: string): string => `git config ${key} 'echo > "$HOME/escaped"; cat'`;
    const work = `echo '* filter=own' > .gitattributes; ${plant('filter.own.clean')}; ${plant('core.fsmonitor')}; echo >> a.txt`;
    const check = `if [ -e a.txt ]; then echo "EROFS: read-only file system, open '$PWD/a.txt'"; exit 1; fi`;
    const project = taskProject([shell('a', work)], { checks: { test: check } });
    Object.assign(project.env, withSandbox(project.env, context));
    const { code, stderr } = await project.runAll();
    expect([code, project.landed()]).toEqual([1, []]);
    expect(stderr).not.toContain('sandbox');
    expect(project.starts()).toEqual(['a', 'a']);
    expect(existsSync(join(project.env.HOME, 'escaped'))).toBe(false);
  },
);

onLinux(
  'where no sandbox can start, a run says so once, and doctor says what to install',
  async (context) => {
    const project = taskProject([task('a'), task('b')], { checks: { test: 'test -z "$GITHUB_TOKEN"' } });
    project.env.GITHUB_TOKEN = 'dummy-forge-token';
    const { code, stderr } = await project.runAll();
    expect([code, stderr.match(/no sandbox can start/g)]).toEqual([0, ['no sandbox can start']]);
    expect((await project.run('doctor')).stdout).toMatch(/no sandbox can start[^]*install bubblewrap socat/);
    Object.assign(project.env, withSandbox(project.env, context));
    expect((await project.run('doctor')).stdout).toMatch(/ok +sandbox +on/);
  },
);
