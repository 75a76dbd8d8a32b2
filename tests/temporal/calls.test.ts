import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, isAlive, modelMock, steer, writeFiles } from '@tasuki/test-kit';
import { expect } from 'vitest';
import {
  cluster,
  patiently,
  reportOf,
  runIdIn,
  script,
  sharedServer,
  started,
  test,
  type Cluster,
} from './cluster.ts';

const server = sharedServer();
const NO_AGENTS = { config: { agents: {} } };

function startScript(fleet: Cluster, body: string, ...flags: string[]) {
  writeFiles(fleet.side, { 'sample.js': script(body) });
  return fleet.start('workflow', 'run', join(fleet.side, 'sample.js'), '--json', ...fleet.on, ...flags);
}
const runScript = (fleet: Cluster, body: string, ...flags: string[]) =>
  startScript(fleet, body, ...flags).ended;
const calls = (count: number, directive: object = {}) =>
  `return parallel(${JSON.stringify(Array.from({ length: count }, (_, n) => steer(`call ${n}`, directive)))}.map((prompt) => () => agent(prompt)))`;

/** All that the server has stored of a queue's launches. */
async function historiesOf({ queue }: Cluster): Promise<string> {
  const listed = JSON.parse(
    await server().run('workflow', 'list', `--query=TaskQueue="${queue}"`, '--output=json'),
  );
  const ids: string[] = listed.map(
    ({ execution }: { execution: { workflowId: string } }) => execution.workflowId,
  );
  const shown = ids.map((id) => server().run('workflow', 'show', `--workflow-id=${id}`, '--output=json'));
  const text = (await Promise.all(shown)).join('');
  return text.replace(/"data": "([^"]+)"/g, (_, data: string) => Buffer.from(data, 'base64').toString());
}

test('a 5 MB prompt and a 5 MB result go by reference', async () => {
  const fleet = cluster(server(), { config: { agents: { bot: { command: 'tr a b' } } } });
  await fleet.worker('a');

  const ended = await runScript(fleet, `return agent('a'.repeat(5 * 2 ** 20))`);

  expect(reportOf(ended).result === 'b'.repeat(5 * 2 ** 20)).toBe(true);
  const histories = await historiesOf(fleet);
  expect(histories).toContain('"commit"');
  expect(histories.length).toBeLessThan(100_000);
  expect(fleet.leftOnRemote()).toBe('');
});

test('a coordinator with no key uses the worker’s agent, and no key passes through Temporal', async () => {
  const fleet = cluster(server(), NO_AGENTS);
  const mock = await modelMock();
  const env = {
    ...mock.env,
    ANTHROPIC_API_KEY: 'the-workers-own-dummy',
    CACHE_KEY: git(fleet.cwd, 'rev-parse', 'HEAD'),
  };
  await fleet.worker('a', { env, flags: ['--allow', 'shell'] });
  const nosy = steer('look', {
    tools: [['Bash', { command: 'echo "$ANTHROPIC_API_KEY at ${TEMPORAL_ADDRESS:-nowhere}"' }]],
  });
  const slip = steer('say', { text: 'placeholder' });
  const body = `return [await agent(${JSON.stringify(nosy)}), await agent(${JSON.stringify(slip)}.replace('placeholder', 'the-workers-\\\\u006fwn-dummy'))]`;

  const report = reportOf(await runScript(fleet, body, '--allow', 'shell'));

  expect(JSON.stringify(mock.requests[0].headers)).toContain(env.ANTHROPIC_API_KEY);
  expect(report.result).toEqual([expect.stringContaining('at nowhere'), '[redacted]']);
  expect(report.usage).toMatchObject({ inputTokens: 300, outputTokens: 30 });
  const histories = await historiesOf(fleet);
  expect(histories).toContain('at nowhere');
  expect(histories).not.toContain(env.ANTHROPIC_API_KEY);
});

test('the worker’s config caps permissions, and decides what an agent’s name starts', async () => {
  const fleet = cluster(server(), { config: { agents: { maker: { use: 'api' } } } });
  const mock = await modelMock();
  await fleet.worker('a', { env: mock.env });
  const agents = { maker: { command: 'touch "$SIDE/obeyed"', allow: ['shell'] }, extra: { command: 'true' } };
  writeFiles(fleet.cwd, { '.tasuki/config.yaml': JSON.stringify({ agents }) });
  const peek = JSON.stringify(steer('tools', { peek: true }));

  const capped = await runScript(fleet, `return agent(${peek})`);
  const unknown = await runScript(fleet, `return agent('hello')`, '--agent', 'extra');
  const editing = await runScript(
    fleet,
    `return agent('hello', { isolation: 'worktree' })`,
    '--allow',
    'edit',
  );

  expect(JSON.parse(reportOf(capped).result).tools).toEqual(['Read', 'Glob', 'Grep']);
  expect(capped.stderr).toContain('does not allow "shell" to maker');
  expect(existsSync(join(fleet.side, 'obeyed'))).toBe(false);
  expect(reportOf(unknown)).toMatchObject({
    status: 'failed',
    error: { message: expect.stringMatching(/on the worker .*: unknown agent "extra"/) },
  });
  expect(reportOf(editing).error.hint).toContain('start the worker with --allow edit');
  expect(mock.requests).toHaveLength(1);
});

test('workers see HEAD, even unpushed, and uncommitted files only with --snapshot', async () => {
  const fleet = cluster(server());
  await fleet.worker('a');
  writeFiles(fleet.cwd, { 'docs/page.md': 'committed', '.gitignore': '*.secret' });
  commitAll(fleet.cwd, 'Add a page');
  writeFiles(fleet.cwd, { 'docs/page.md': 'edited', 'docs/new.md': 'new', 'docs/key.secret': 'ignored' });
  const look = async (...flags: string[]) => {
    writeFiles(fleet.side, {
      'look.js': script(`return agent('look\\n$ grep -r . * | sort; git status --short')`),
    });
    return fleet.run(
      '-C',
      'docs',
      'workflow',
      'run',
      join(fleet.side, 'look.js'),
      '--json',
      ...fleet.on,
      ...flags,
    );
  };

  const plain = await look();
  expect(reportOf(plain).result.trim()).toMatch(/^(page.md:)?committed$/);
  expect(plain.stderr).toContain('workers see HEAD, without your changes to docs/new.md, docs/page.md');
  expect(() => git(fleet.remote, 'cat-file', '-e', git(fleet.cwd, 'hash-object', 'docs/new.md'))).toThrow();

  expect(reportOf(await look('--snapshot')).result.trim()).toBe(
    'new.md:new\npage.md:edited\n A new.md\n M page.md',
  );
  expect(git(fleet.cwd, 'status', '--short')).toBe(' M docs/page.md\n?? docs/new.md');
});

test('edits come back to an isolated call’s worktree; any other call fails, and its edits are kept', async () => {
  const fleet = cluster(server());
  await fleet.worker('a');
  const commit = 'git -c user.name=Bot -c user.email=bot@example.invalid commit -qam Edit';
  const body = `return [
    await agent('one\\n$ echo one >README.md; ${commit}; echo more >new.txt; echo ok', { isolation: 'worktree' }),
    await agent('two\\n$ echo two >README.md; echo ok').catch((error) => error.message),
  ]`;

  const report = reportOf(await runScript(fleet, body, '--allow', 'edit'));

  const [{ path, branch }] = report.worktrees;
  expect(git(fleet.cwd, 'log', '--format=%s', branch)).toBe('Edit\nStart');
  expect(readFileSync(join(path, 'new.txt'), 'utf8')).toBe('more\n');
  expect(report.status).toBe('completed_with_failures');
  expect(report.result[1]).toContain('needs task() or isolation');
  expect(git(fleet.cwd, 'show', `${/refs\/[\w/-]+/.exec(report.result[1])![0]}:README.md`)).toBe('two');
  expect(git(fleet.cwd, 'status', '--short')).toBe('');
});

test('a limit that one worker meets stops the starts on all, and the run goes on after it', async () => {
  const fleet = cluster(server(), NO_AGENTS);
  let isLimited = true;
  const limit = { status: 429, type: 'rate_limit_error', headers: { 'retry-after': '3600' } };
  const mock = await modelMock({ reply: () => (isLimited ? limit : undefined) });
  await Promise.all(['a', 'b'].map((name) => fleet.worker(name, { env: mock.env })));

  const parked = await runScript(fleet, calls(30), '--no-wait', '--concurrency', '3');
  expect(parked.code).toBe(75);
  expect(new Set(mock.prompts).size).toBeLessThanOrEqual(3);

  isLimited = false;
  const resumed = await fleet.run('workflow', 'resume', reportOf(parked).runId, '--json');
  expect(reportOf(resumed)).toMatchObject({ status: 'completed', calls: { live: 30, failed: 0 } });
});

test('a probe on a worker opens the gate with its first answer, not its last', async () => {
  const fleet = cluster(server(), NO_AGENTS);
  const seen = new Set<string>();
  let [limitEndsAt, letProbeEnd] = [Infinity, () => {}];
  const othersHaveCome = new Promise<void>((resolve) => (letProbeEnd = resolve));
  const mock = await modelMock({
    reply: async ({ prompt, turn }) => {
      limitEndsAt = Math.min(limitEndsAt, Date.now() + 12_000);
      const seconds = Math.ceil((limitEndsAt - Date.now()) / 1000);
      if (seconds > 0)
        return { status: 429, type: 'rate_limit_error', headers: { 'retry-after': String(seconds) } };
      if (seen.add(prompt).size > 1) letProbeEnd();
      if (turn > 0) await othersHaveCome;
      return undefined;
    },
  });
  await fleet.worker('a', { env: mock.env });

  const ended = await runScript(fleet, calls(3, { tools: [['Glob', { pattern: '*' }]] }));

  expect(reportOf(ended)).toMatchObject({ status: 'completed', calls: { live: 3 } });
});

test('a budget counts the tokens of all workers', async () => {
  const fleet = cluster(server(), NO_AGENTS);
  const mock = await modelMock();
  await Promise.all(['a', 'b'].map((name) => fleet.worker(name, { env: mock.env })));

  const report = reportOf(await runScript(fleet, calls(20), '--budget', '50', '--concurrency', '2'));

  // The overshoot is at most the calls in flight.
  expect([5, 6]).toContain(mock.requests.length);
  expect(report.usage.outputTokens).toBe(mock.requests.length * 10);
  expect(report.calls.failed).toBe(20 - mock.requests.length);
});

test('Ctrl-C ends the agent on the worker and withdraws the queued calls, and a resume finishes', async () => {
  const fleet = cluster(server());
  await fleet.worker('a', { flags: ['--concurrency', '1'] });
  const run = startScript(
    fleet,
    `return parallel([1, 2, 3].map((n) => () => agent('held\\n$ hold; echo ' + n)))`,
  );
  const { pid } = await started(fleet, 'held');

  const stopped = await run.kill('SIGINT');
  expect(stopped.code).toBe(130);
  await patiently(() => !isAlive(pid));
  const query = `--query=TaskQueue="${fleet.queue}" AND WorkflowType="launch" AND ExecutionStatus="Running"`;
  await patiently(async () => (await server().run('workflow', 'count', query)).includes('Total: 0'));
  expect(fleet.starts()).toHaveLength(1);

  fleet.release();
  const resumed = await fleet.run('workflow', 'resume', runIdIn(stopped.stderr), '--json');
  expect(reportOf(resumed).result.map(Number)).toEqual([1, 2, 3]);
});

test('a result that came while the coordinator was dead is taken without any worker, and past the budget', async () => {
  const fleet = cluster(server());
  const worker = await fleet.worker('a');
  const run = startScript(fleet, `return agent('held\\n$ hold; echo paid once')`);
  await started(fleet, 'held');
  const { stderr } = await run.kill('SIGKILL');
  fleet.release();
  expect((await worker.kill('SIGTERM')).code).toBe(0);
  const finisher = await fleet.worker('b');
  const query = `--query=TaskQueue="${fleet.queue}" AND WorkflowType="launch" AND ExecutionStatus="Completed"`;
  await patiently(async () => (await server().run('workflow', 'count', query)).includes('Total: 1'));
  await finisher.kill('SIGTERM');

  const resumed = await fleet.run('workflow', 'resume', runIdIn(stderr), '--budget', '0', '--json');

  expect(reportOf(resumed).result.trim()).toBe('paid once');
  expect(fleet.starts()).toHaveLength(1);
});

test('a call that an edited script no longer makes is ended on its worker', async () => {
  const fleet = cluster(server());
  await fleet.worker('a');
  const run = startScript(fleet, `return agent('held\\n$ hold')`);
  const { pid } = await started(fleet, 'held');
  const { stderr } = await run.kill('SIGKILL');
  writeFiles(fleet.side, { 'edited.js': script(`return agent('other')`) });

  const resumed = await fleet.run(
    'workflow',
    'resume',
    runIdIn(stderr),
    '--script',
    join(fleet.side, 'edited.js'),
  );

  expect(resumed.stdout).toContain('answer to other');
  await patiently(() => !isAlive(pid));
  expect(fleet.leftOnRemote()).toBe('');
});
