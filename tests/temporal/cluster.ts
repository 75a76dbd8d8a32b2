import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  cleanEnvironment,
  git,
  runCli,
  startCli,
  tempFolder,
  tempRepository,
  writeFiles,
  type FileTree,
} from '@tasuki/test-kit';
import { startTemporalServer, temporalProgram, type TemporalServer } from '@tasuki/test-kit/temporal-server';
import { afterAll, beforeAll, onTestFinished, test as anyTest, vi } from 'vitest';

if (!temporalProgram)
  process.stderr.write('Skipped: set TASUKI_TEST_TEMPORAL to the path of the temporal program.\n');
vi.setConfig({ testTimeout: 600_000 });

export const test = anyTest.skipIf(!temporalProgram);

/** One server for a file of tests. Each cluster has a queue of its own on it. */
export function sharedServer(): () => TemporalServer {
  let server: TemporalServer | undefined;
  let home: string | undefined;
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'tasuki-temporal-'));
    if (temporalProgram) server = await startTemporalServer(home);
  });
  afterAll(async () => {
    await server?.stop();
    rmSync(home!, { recursive: true, force: true });
  });
  return () => server!;
}

/**
 * Notes "NAME WORKER PID" for each start, where NAME is the task's id or the prompt's first line.
 * It then runs the prompt's line that starts with "$ ", or else writes its task's file, or else answers.
 */
const AGENT = `#!/bin/sh
prompt=$(cat)
name=\${TASUKI_TASK_ID:-$(printf '%s\\n' "$prompt" | head -n 1)}
echo "$name \${WHO:-coordinator} $$" >>"$SIDE/starts"
hold() { until [ -e "$SIDE/\${1:-go}" ] || [ ! -d "$SIDE" ]; do sleep 0.1; done; }
command=$(printf '%s\\n' "$prompt" | sed -n 's/^\\$ //p' | head -n 1)
if [ -n "$command" ]; then eval "$command"
elif [ -n "$TASUKI_TASK_ID" ]; then echo done >"$name.txt"
else echo "answer to $name"; fi
`;

export const script = (body: string) =>
  `export const meta = { name: 'sample', description: 'A test' }\n${body}`;

export interface ClusterSetup {
  config?: object;
  tasks?: object[];
  files?: FileTree;
  /** A repository to use in place of the one that the other settings describe. */
  repository?: string;
}

/** A coordinator's checkout and a bare remote. Each worker gets a clone, a home and an environment of its own. */
export function cluster(
  { address }: Pick<TemporalServer, 'address'>,
  { config, tasks, files, repository }: ClusterSetup = {},
) {
  const side = tempFolder({ 'agent.sh': AGENT, starts: '' });
  const cwd =
    repository ??
    tempRepository({
      'README.md': '# Sample\n',
      '.tasuki/config.yaml': JSON.stringify({
        agents: { bot: { command: join(side, 'agent.sh') } },
        ...config,
      }),
      ...(tasks && { '.tasuki/tasks.yaml': JSON.stringify({ tasks }) }),
      ...files,
    });
  const remote = tempFolder();
  git(remote, 'init', '--quiet', '--bare', '--initial-branch=main');
  git(cwd, 'remote', 'add', 'origin', remote);
  git(cwd, 'push', '--quiet', 'origin', 'main');

  const queue = `queue-${randomUUID()}`;
  const shared = { SIDE: side, TEMPORAL_ADDRESS: address };
  const env = cleanEnvironment({ ...shared, TASUKI_WORKER_TIMEOUT: '8' });
  const starts = () =>
    readFileSync(join(side, 'starts'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => /^(.*) (\S+) (\d+)$/.exec(line)!)
      .map(([, name, worker, pid]) => ({ name, worker, pid: Number(pid) }));
  const clone = (own: FileTree = {}) => {
    const folder = tempFolder();
    git(folder, 'clone', '--quiet', remote, '.');
    writeFiles(folder, own);
    return folder;
  };
  return {
    cwd,
    side,
    remote,
    queue,
    env,
    on: ['--on', 'temporal', '--queue', queue],
    clone,
    starts,
    timesStarted: (name: string) => starts().filter((start) => start.name === name).length,
    release: (name = 'go') => writeFiles(side, { [name]: '' }),
    run: (...args: string[]) => runCli(args, { cwd, env }),
    runWith: (args: string[], more: object = {}) => runCli(args, { cwd, env: { ...env, ...more } }),
    start: (...args: string[]) => startCli(args, { cwd, env }),
    /** What Tasuki has left on the remote. */
    leftOnRemote: () => git(remote, 'for-each-ref', '--format=%(refname)', 'refs/tasuki/'),
    landed: () =>
      git(cwd, 'log', '--format=%(trailers:key=Tasuki-Task,valueonly)', 'main')
        .split(/\s+/)
        .filter(Boolean)
        .toSorted(),

    async worker(
      name: string,
      options: { flags?: string[]; env?: Record<string, string>; cwd?: string } = {},
    ) {
      const folder = options.cwd ?? clone();
      const worker = startCli(['worker', '--queue', queue, ...(options.flags ?? [])], {
        cwd: folder,
        env: cleanEnvironment({ ...shared, WHO: name, ...options.env }),
      });
      let hasEnded = false;
      void worker.ended.then(() => (hasEnded = true));
      // A frozen or busy worker would not drain.
      onTestFinished(async () => {
        await worker.kill('SIGKILL');
      });
      await vi.waitUntil(() => hasEnded || worker.output.stderr.includes(' serves '), { timeout: 120_000 });
      return { ...worker, cwd: folder };
    },
  };
}

export type Cluster = ReturnType<typeof cluster>;

/** Waits until an agent of that name has started so many times, and gives the last start. */
export async function started({ starts, timesStarted }: Cluster, name: string, times = 1) {
  await patiently(() => timesStarted(name) >= times);
  return starts().findLast((start) => start.name === name)!;
}

/** For waits that span a lost worker's timeout, or many calls. */
export async function patiently(condition: () => unknown): Promise<void> {
  await vi.waitUntil(condition, { timeout: 400_000, interval: 50 });
}

export function reportOf({ stdout, stderr }: { stdout: string; stderr: string }) {
  if (stdout === '') throw new Error(stderr);
  return JSON.parse(stdout);
}

export const runIdIn = (text: string) => /wf_[0-9a-f-]+/.exec(text)![0];
