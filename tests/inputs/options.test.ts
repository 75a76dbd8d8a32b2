import { createAgentRunner } from '@tasuki/agent-runner';
import { openProject, previewItems, previewJob, previewTasks, runInPlace } from '@tasuki/operations';
import { openPipeline } from '@tasuki/pipeline-runner';
import { openProject as openNativeProject } from '@tasuki/run-options';
import { localCommands, runCommand, runProcess } from '@tasuki/run-system';
import { specDojoProject } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { task, taskProject } from '../tasks/project.ts';

/** What a program without types could pass. */
const slip = (options: object): object => options;

test('a mistyped key is refused, and the right one is named', async () => {
  const { cwd, env } = taskProject([task('a')]);
  const runAgent = createAgentRunner({ env });
  const agent = { name: 'bot', backend: 'command', command: 'echo hi' };
  const call = { prompt: 'Go', cwd, candidates: [agent] };
  const program = { argv: ['true'], cwd, ...slip({ timeout: 1 }) } as const;
  const choice = slip({ worktreebase: 'x' });
  const { checkout, runsDir, pipeline } = await openProject(cwd, env);
  const settings = { ...pipeline, extensions: slip({ gate: [] }) };

  const slips: [string, () => Promise<unknown>][] = [
    ['gates', () => openPipeline({ checkout, runsDir, env, runAgent, settings })],
    ['schema', () => runAgent({ ...call, ...slip({ shema: {} }) })],
    ['timeoutMs', () => runAgent({ ...call, candidates: [agent, { ...agent, ...slip({ timeout: 1 }) }] })],
    ['timeoutMs', () => runProcess(program)],
    ['timeoutMs', () => runCommand(localCommands, { ...program, purpose: 'script' })],
    ['worktreeBase', () => openNativeProject(cwd, env, choice)],
    ['worktreeBase', () => openProject(cwd, env, choice)],
    ['worktreeBase', () => openProject(specDojoProject(), env, choice)],
  ];
  for (const [meant, use] of slips) await expect(use()).rejects.toThrow(`Did you mean "${meant}"?`);
});

test('a value that would change what runs is refused, and nothing starts', async () => {
  const { cwd, env, starts } = taskProject([task('a')]);
  const options = (more: object) => ({ cwd, env, ...more });

  await expect(runInPlace('a', options({ source: 'plans' }))).rejects.toThrow('at source');
  await expect(previewItems({ ids: [] }, options({ onFailure: 'halt' }))).rejects.toThrow('at onFailure');
  await expect(previewJob('job-a', options({ trigger: 'cron' }))).rejects.toThrow('at trigger');
  const resume = options({ task: 'a', resume: true, from: 'reporter' });
  await expect(previewTasks(resume)).rejects.toThrow('from must be "executor"');
  expect(starts()).toEqual([]);
});
