import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addItem, runItems, runJob, runTasks, runWorkflow } from '@tasuki/operations';
import type { CommandRunner } from '@tasuki/run-contracts';
import { localCommands } from '@tasuki/run-system';
import {
  cleanEnvironment,
  commitAll,
  git,
  modelMock,
  steer,
  tempFolder,
  tempRepository,
  writeFiles,
} from '@tasuki/test-kit';
import { runChat } from '@tasuki/workflow-tool';
import { expect, test } from 'vitest';

/** Tells each command why it runs. One that is started in any other way is told nothing. */
const commands: CommandRunner = {
  start: (command) => localCommands.start({ ...command, env: { ...command.env, PURPOSE: command.purpose } }),
};

test('a command runner sees every kind of command, each with its purpose', async () => {
  const record = join(tempFolder(), 'record');
  const note = (name: string) => `echo "${name}: $PURPOSE" >> ${record}`;
  const mock = await modelMock();
  const cwd = tempRepository({
    '.tasuki/config.yaml': JSON.stringify({
      agents: { maker: { command: `${note('agent program')}; echo work >> work.txt` } },
      worktree: { setup: note('set-up') },
      checks: { test: note('check') },
      notify: note('notify'),
    }),
    '.tasuki/tasks.yaml': JSON.stringify({ tasks: [{ id: 'a', prompt: 'Work.' }] }),
    '.tasuki/jobs/job-a.yaml': JSON.stringify({
      id: 'job-a',
      name: 'A',
      task: {
        mode: 'command',
        command: note('job command'),
        precondition: { command: note('job precondition'), skip_when: 1 },
      },
      run: { idempotency_key: 'once' },
    }),
  });
  const hooks = ['pre-commit', 'commit-msg'];
  writeFiles(
    cwd,
    Object.fromEntries(hooks.map((hook) => [`.git/hooks/${hook}`, `#!/bin/sh\n${note(hook)}\n`])),
  );
  const options = { cwd, env: cleanEnvironment(mock.env), commands };
  const script = `export const meta = { name: 'all', description: 'A command and an agent' }
await agent('Look.', { isolation: 'worktree' })
await task('Work again.', { agent: 'maker' })
await sh(${JSON.stringify(note('sh()'))})
await agent(${JSON.stringify(steer('Go.', { tools: [['Bash', { command: note('Bash tool') }]] }))})`;

  expect(await runTasks(options)).toMatchObject({ status: 'completed' });
  expect(await runJob('job-a', options)).toMatchObject({ state: 'succeeded' });
  expect(await runWorkflow({ script }, { ...options, agent: 'api', allow: ['edit', 'shell'] })).toMatchObject(
    {
      status: 'completed',
    },
  );
  const prompts = [steer('Go.', { tools: [['Bash', { command: note('chat') }]] })];
  expect(
    await runChat({ ...options, allow: ['shell'], nextPrompt: async () => prompts.shift() }),
  ).toMatchObject({ status: 'completed' });

  expect([...new Set(readFileSync(record, 'utf8').trimEnd().split('\n'))].toSorted()).toEqual([
    'Bash tool: shell',
    'agent program: agent',
    'chat: shell',
    'check: check',
    'commit-msg: hook',
    'job command: job',
    'job precondition: job',
    'notify: notify',
    'pre-commit: hook',
    'set-up: setup',
    'sh(): script',
  ]);
});

function projectWithHook(folder: string, hook: string) {
  const record = join(tempFolder(), 'record');
  const cwd = tempRepository({
    '.gitignore': '.hooks\n',
    '.tasuki/config.yaml': JSON.stringify({ agents: { maker: { command: 'echo work >> work.txt' } } }),
    '.tasuki/tasks.yaml': JSON.stringify({ tasks: [{ id: 'a', prompt: 'Work.' }] }),
  });
  return {
    options: { cwd, env: cleanEnvironment() },
    install: () =>
      writeFiles(cwd, { [`${folder}/${hook}`]: `#!/bin/sh\necho "for $PURPOSE" >> ${record}\n` }),
    purposes: () => [...new Set(readFileSync(record, 'utf8').trimEnd().split('\n'))],
  };
}

test('it sees the hooks of the commit of an item that ran in place', async () => {
  const { options, install, purposes } = projectWithHook('.git/hooks', 'pre-commit');
  const { item } = await addItem('Work', { ...options, type: 'todo' });
  commitAll(options.cwd);
  install();
  const report = await runItems({ ids: [item.id] }, { ...options, commands, worktree: false, commit: true });
  expect([report.status, purposes()]).toEqual(['completed', ['for hook']]);
});

test.for(['.git/hooks', '.hooks'])('it sees %s/post-checkout in a task’s new worktree', async (folder) => {
  const { options, install, purposes } = projectWithHook(folder, 'post-checkout');
  if (folder === '.hooks') git(options.cwd, 'config', 'core.hooksPath', folder);
  install();
  const report = await runTasks({ ...options, commands });
  expect([report.status, purposes()]).toEqual(['completed', ['for hook']]);
});
