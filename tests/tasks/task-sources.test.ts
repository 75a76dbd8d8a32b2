import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createAgentRunner } from '@tasuki/agent-runner';
import { runJob } from '@tasuki/job-runner';
import { RunSupervisor, type RunOptions } from '@tasuki/pipeline-runner';
import { Register, runRegister } from '@tasuki/register-runner';
import type { AgentResult, RunAgent, RunEvent, RunStatus, Usage } from '@tasuki/run-contracts';
import { openProject, parseExecRun, type ExecRunFlags, type Project } from '@tasuki/run-options';
import { lockOwner } from '@tasuki/run-system';
import { Board, runInPlace, runSchedule } from '@tasuki/schedule-runner';
import { cleanEnvironment, modelMock, tempRepository, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';

// The contract of `TaskSource`: whichever source `runTaskSource` is given, a run of one task ends in the same way.

type Run = (
  project: Project,
  mode: never,
  options: RunOptions,
) => Promise<{ status: RunStatus; usage: Usage }>;

interface Source {
  name: string;
  /** Select the source's one task, for a first run and for a later one. */
  flags: ExecRunFlags;
  flagsToGoOn?: ExecRunFlags;
  run: Run;
}

const ITEM = { register: ['PJR-7K2M'] };
const SOURCES: Source[] = [
  {
    name: 'runSchedule',
    flags: { task: 'one' },
    run: async (project, mode, options) => runSchedule(await Board.open(project), mode, options),
  },
  {
    name: 'runRegister',
    flags: { ...ITEM, worktree: true },
    flagsToGoOn: { resume: true },
    run: (project, mode, options) => runRegister(new Register(project), mode, options),
  },
  { name: 'runJob', flags: { job: 'job-one' }, run: runJob },
  { name: 'runInPlace', flags: { plan: 'plan.md' }, run: runInPlace },
];

const USAGE = { inputTokens: 100, outputTokens: 10, costUsd: 1 };
const ANSWER: AgentResult = { status: 'answered', value: 'Done.' };
const PRICED = { agents: { api: {} }, prices: { api: { input: 10_000, output: 0 } } };

describe.for(SOURCES)('$name', ({ name, flags, flagsToGoOn, run }) => {
  async function open(variables: NodeJS.ProcessEnv = {}) {
    const job = {
      id: 'job-one',
      name: 'One',
      task: { mode: 'edit', description: 'Do it.', paths: ['made.txt'] },
      run: { idempotency_key: 'once' },
    };
    const root = tempRepository({
      '.tasuki/config.yaml': JSON.stringify(PRICED),
      '.tasuki/tasks.yaml': JSON.stringify({ tasks: [{ id: 'one', prompt: 'Do it.', changes: 'optional' }] }),
      'plan.md': '---\ntasuki: { changes: optional }\n---\nDo it.\n',
      '.tasuki/jobs/job-one.yaml': JSON.stringify(job),
    });
    const project = await openProject(root, { ...cleanEnvironment(), ...variables });
    await new Register(project).add({ id: 'PJR-7K2M', type: 'question', title: 'Do it', by: 'kim' });
    const [events, calls]: [RunEvent[], string[]] = [[], []];
    const agentThat =
      (act: () => AgentResult): RunAgent =>
      async ({ cwd, candidates }) => {
        calls.push(candidates[0]!.name);
        writeFiles(cwd, { 'made.txt': 'made\n' });
        return { ...act(), agent: 'api', launches: 1, usage: USAGE };
      };
    const go = (options: RunOptions, more: ExecRunFlags = {}) =>
      run(project, parseExecRun({ ...flags, ...more }, project, Date.now()) as never, {
        onEvent: (event) => events.push(event),
        ...options,
      });
    const taskEvents = () =>
      events.flatMap((event) =>
        event.type === 'task_ended' ? event.outcome.status : event.type === 'task_started' ? 'started' : [],
      );
    const heldLocks = () => {
      const folder = join(project.schedule.locksDir, 'running');
      return existsSync(folder) ? readdirSync(folder).filter((lock) => lockOwner(join(folder, lock))) : [];
    };
    return { project, calls, agentThat, go, taskEvents, heldLocks };
  }

  test.for<[RunStatus, string, AgentResult]>([
    ['completed', 'done', ANSWER],
    ['failed', 'blocked', { status: 'failed', kind: 'crashed', message: 'It crashed' }],
    ['failed', 'halted', { status: 'unusable', message: 'Bad key', hint: 'Mend it.' }],
  ])('the run is %s when its task is %s', async ([status, outcome, result]) => {
    const { agentThat, go, calls, taskEvents, heldLocks } = await open();
    expect(await go({ runAgent: agentThat(() => result) })).toMatchObject({ status, usage: USAGE });
    expect([calls, taskEvents(), heldLocks()]).toEqual([['api'], ['started', outcome], []]);
  });

  test('a limit pauses the run, and a later one finishes the task', async () => {
    const { agentThat, go, taskEvents } = await open();
    const runAgent = agentThat(() => ({ status: 'limited', provider: 'api', message: 'Usage limit' }));
    expect((await go({ runAgent })).status).toBe('paused');
    expect((await go({ runAgent: agentThat(() => ANSWER) }, flagsToGoOn)).status).toBe('completed');
    expect(taskEvents()).toEqual(['started', 'deferred', 'started', 'done']);
  });

  test('a signal cancels the run, and a later one finishes the task', async () => {
    const { agentThat, go, taskEvents } = await open();
    const stop = new AbortController();
    const runAgent = agentThat(() => (stop.abort(), { status: 'cancelled' }));
    expect((await go({ runAgent, signal: stop.signal })).status).toBe('cancelled');
    expect((await go({ runAgent: agentThat(() => ANSWER) })).status).toBe('completed');
    expect(taskEvents()).toEqual(['started', 'interrupted', 'started', 'done']);
  });

  test('nothing is claimed once a shared cap is spent or the time has come, so the task is there later', async () => {
    const { project, agentThat, go, calls, taskEvents } = await open();
    const runAgent = agentThat(() => ANSWER);
    const supervisor = new RunSupervisor(project, { maxCostUsd: 0 }, { runAgent });
    expect((await go({ supervisor })).status).toBe('paused');
    expect((await go({ runAgent }, { until: '2020-01-01T00:00' })).status).toBe('paused');
    expect([calls, taskEvents()]).toEqual([[], []]);
    expect((await go({ runAgent })).status).toBe('completed');
  });

  test('createAgentRunner() as runAgent works at the project’s prices, so a cap sees its cost', async () => {
    const mock = await modelMock();
    const { project, go } = await open(mock.env);
    const supervisor = new RunSupervisor(
      project,
      { maxCostUsd: 0.5 },
      { runAgent: createAgentRunner({ env: project.env }) },
    );
    expect(await go({ supervisor })).toMatchObject({ status: 'completed', usage: { costUsd: 1 } });
    expect(supervisor.spentCap?.message).toBe('the run has cost $1, and its cap is $0.5');
  });

  test('an unknown option is refused before anything starts', async () => {
    const { agentThat, go, calls } = await open();
    const options = { runAgent: agentThat(() => ANSWER), maxCostUsd: 1 };
    await expect(go(options)).rejects.toThrow(`${name} has no option "maxCostUsd"`);
    expect(calls).toEqual([]);
  });
});
