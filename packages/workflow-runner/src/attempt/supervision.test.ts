import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgentRunner } from '@tasuki/agent-runner';
import type { CommandRunner } from '@tasuki/run-contracts';
import { localCommands } from '@tasuki/run-system';
import { cleanEnvironment, eventually, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { script, untilCancelled, Workbench, type Behaviour } from '../../test/workbench.ts';
import { answerQuestion, previewResume, resumeWorkflow, runWorkflow, simulateWorkflow } from '../index.ts';

const projectWith = (config: string) => tempRepository({ '.tasuki/config.yaml': config });
const ONE_AT_A_TIME = 'agents: { bot: { command: x, concurrency: 1 } }';
const THREE = `return parallel(['a', 'b', 'c'].map((prompt) => () => agent(prompt)))`;

describe('a provider’s concurrency', () => {
  test.for(['task', 'agent'])('holds over the %s() calls of two workflows', async (verb) => {
    const cwd = projectWith(ONE_AT_A_TIME);
    const atWork = { now: 0, most: 0 };
    const behave: Behaviour = async ({ prompt, cwd: folder }) => {
      atWork.most = Math.max(atWork.most, ++atWork.now);
      await sleep(1_000);
      writeFiles(folder, { [prompt.slice(0, 5)]: 'made\n' });
      atWork.now--;
      return undefined;
    };
    const reports = await Promise.all(
      ['a.txt', 'b.txt'].map((file) =>
        new Workbench(behave, cwd).run(`return ${verb}('${file}')`, { allow: ['edit'] }),
      ),
    );
    expect([reports.map(({ status }) => status), atWork.most]).toEqual([['completed', 'completed'], 1]);
  });

  test('lets calls start in their order, and none once the cap is spent', async () => {
    const bench = new Workbench(undefined, projectWith(ONE_AT_A_TIME));
    const report = await bench.run(THREE, { maxCostUsd: 2 });
    expect([report.status, report.pause?.cause, bench.prompts]).toEqual(['paused', 'cost', ['a', 'b']]);
  });

  test('does not keep a run from ending while another has the slot', async () => {
    const cwd = projectWith(ONE_AT_A_TIME);
    const [holder, waiter] = [new Workbench(untilCancelled, cwd), new Workbench(undefined, cwd)];
    const [stopHolder, stopWaiter] = [new AbortController(), new AbortController()];
    const holding = holder.run(THREE, { signal: stopHolder.signal });
    await eventually(() => holder.calls.length === 1);
    const waiting = waiter.run(THREE, { signal: stopWaiter.signal });
    await eventually(() => waiter.events.filter(({ type }) => type === 'call_started').length === 3);
    stopWaiter.abort();
    expect([(await waiting).status, waiter.calls]).toEqual(['cancelled', []]);
    stopHolder.abort();
    expect([(await holding).status, holder.prompts]).toEqual(['cancelled', ['a']]);
  });

  test('costs no lock when it is not set', async () => {
    const bench = new Workbench(undefined, projectWith('agents: { bot: { command: x } }'));
    await bench.run(THREE);
    expect(existsSync(join(bench.cwd, '.tasuki/runs/locks'))).toBe(false);
  });
});

describe('createAgentRunner() as runAgent', () => {
  const run = (cwd: string, more: object = {}) => {
    const env = cleanEnvironment();
    const options = { cwd, env, runAgent: createAgentRunner({ env }), ...more };
    return runWorkflow({ script: script(`return agent('Hello')`) }, options);
  };

  test('uses the project’s agents', async () => {
    const cwd = projectWith('agents: { first: { command: echo one }, second: { command: echo two } }');
    expect([(await run(cwd)).result, (await run(cwd, { agent: 'second' })).result]).toEqual(['one', 'two']);
  });

  test('starts no agent whose cost a cap could not see', async () => {
    const cwd = projectWith('agents: { bot: { command: touch ran } }');
    const { status, problem } = await run(cwd, { maxCostUsd: 1 });
    expect([status, existsSync(join(cwd, 'ran'))]).toEqual(['failed', false]);
    expect(problem?.message).toContain('cannot be known');
  });

  test('says what is missing when the project has no agent', async () => {
    const { status, problem } = await run(tempFolder());
    expect([status, `${problem?.message} ${problem?.hint}`]).toEqual([
      'failed',
      expect.stringContaining('ANTHROPIC_API_KEY'),
    ]);
  });
});

test('`commands` starts sh(), the agents’ programs and a task’s checks', async () => {
  const cwd = projectWith('agents: { bot: { command: echo made >a.txt } }\nchecks: { fine: "true" }');
  const purposes = new Set<string>();
  const commands: CommandRunner = {
    start: (command) => (purposes.add(command.purpose), localCommands.start(command)),
  };
  const source = { script: script("await sh`true`; return task('Make it')") };
  const report = await runWorkflow(source, {
    cwd,
    env: cleanEnvironment(),
    allow: ['edit', 'shell'],
    commands,
  });
  expect([report.status, [...purposes]]).toEqual([
    'completed',
    expect.arrayContaining(['script', 'agent', 'check']),
  ]);
});

test('a mistyped option is refused before anything is spent', async () => {
  const bench = new Workbench();
  const mistyped: object = { maxCost: 1 };
  const refusal = (taker: string) => `${taker} has no option "maxCost". Did you mean "maxCostUsd"?`;
  await expect(bench.run(THREE, mistyped)).rejects.toThrow(refusal('runWorkflow'));
  expect([bench.calls, existsSync(join(bench.cwd, '.tasuki'))]).toEqual([[], false]);
  await expect(resumeWorkflow('wf_1', mistyped)).rejects.toThrow(refusal('resumeWorkflow'));
  await expect(previewResume('wf_1', mistyped)).rejects.toThrow(refusal('previewResume'));
  await expect(simulateWorkflow({ name: 'x' }, { agents: 1 } as object)).rejects.toThrow(
    'Did you mean "agent"?',
  );
  await expect(answerQuestion('wf_1', 1, { question: 'q' } as object)).rejects.toThrow(
    'Did you mean "questionId"?',
  );
});
