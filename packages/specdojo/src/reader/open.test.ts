import { join } from 'node:path';
import { specDojoProject, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { openProject } from '../../test/open-project.ts';
import type { AgentNeeds, AgentPicks } from '@tasuki/run-options';

describe('opening', () => {
  test('the flag, the environment, .env and the config choose the project, in that order', async () => {
    const projects = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((id) => [id, { base_path: id }]));
    const config = JSON.stringify({ version: 1, current_project: 'b', projects });
    const root = specDojoProject({ files: { '.specdojo/specdojo.config.json': config } });
    const idOf = async (env = {}, project?: string) =>
      (await openProject(join(root, 'docs'), env, { project })).id;

    expect(await idOf()).toBe('b');
    writeFiles(root, { '.env': 'SPECDOJO_PROJECT=c\n' });
    expect(await idOf()).toBe('c');
    expect(await idOf({ SPECDOJO_PROJECT: 'd' })).toBe('d');
    expect(await idOf({ SPECDOJO_SCHEDULE_PATH: 'a/schedule', SPECDOJO_EXECUTION_PATH: 'a/execution' })).toBe(
      'a',
    );
    expect(await idOf({ SPECDOJO_PROJECT: 'd' }, 'e')).toBe('e');
    await expect(idOf({ SPECDOJO_SCHEDULE_PATH: 'a' })).rejects.toThrow('Specify both');
    await expect(idOf({}, 'x')).rejects.toThrow(
      `Unknown --project value: x (check ${root}/.specdojo/specdojo.config.json)`,
    );
  });

  test('a one-off task must pass each check of the project’s own repository, named or not', async () => {
    const checks = '[typecheck, { id: test-unit, repo: project }, { id: lint-ts, repo: web }]';
    const files = { '.specdojo/exec-defaults.yaml': `pipeline: { parent_validations: ${checks} }\n` };
    const { pipeline } = await openProject(specDojoProject({ files }), {}, { oneOff: true });
    expect(pipeline.checks.map(({ id }) => id)).toEqual(['typecheck', 'project:test-unit']);
  });

  test.for([
    ['pm-members.yaml', 'members:\n  - nickname: kim\n   type: human\n', 3, 'not valid YAML'],
    [
      '.specdojo/agent-members.yaml',
      'members:\n  - { nickname: kim, type: agent }\n',
      2,
      'duplicate nickname "kim"',
    ],
    [
      '.specdojo/exec-defaults.yaml',
      'pipeline:\n  parent_validations:\n    - deploy\n',
      3,
      'Unknown parent validation id in exec-defaults: deploy',
    ],
    [
      '.specdojo/specdojo.config.json',
      '{\n  "version": 1,\n  "projects": []\n}',
      3,
      'projects must be a mapping',
    ],
    ['schedule/sch-track-web.yaml', 'kind: track\ntasks:\n  - name: a: b\n', 3, 'not valid YAML'],
    [
      'schedule/sch-track-web.yaml',
      'kind: track\ntasks:\n  - { id: a, name: b }\n',
      3,
      'duration_days is missing',
    ],
    ['schedule/sch-strategy-web.yaml', 'track: web\n\tphase_sets: {}\n', 2, 'not valid YAML'],
  ] as const)('a fault in %s is refused with its line', async ([file, text, line, message]) => {
    const root = specDojoProject({ files: { [file]: text } });
    await expect(openProject(root, {}).then(({ schedule }) => schedule.readNodes())).rejects.toMatchObject({
      message: expect.stringContaining(message),
      location: { file: join(root, file), line },
    });
  });

  test('a missing --exec-defaults file is refused, not replaced by the project’s own', async () => {
    await expect(openProject(specDojoProject(), {}, { execDefaults: 'fake.yaml' })).rejects.toThrow(
      'no such file',
    );
  });
});

describe('choosing agents', () => {
  const agent = (nickname: string, traits = {}) => ({
    nickname,
    type: 'agent',
    provider: 'custom',
    priority: 1,
    proficiency: 'normal',
    ...traits,
  });

  async function withMembers(members: object[], custom: object = { command_template: 'bot {nickname}' }) {
    const files = { '.specdojo/agent-members.yaml': JSON.stringify({ members }) };
    const { agentSelector } = await openProject(
      specDojoProject({ files, execDefaults: { providers: { custom } } }),
      {},
    );
    const agents = (needs: Partial<AgentNeeds> = {}, picks: AgentPicks = {}) =>
      agentSelector.assign({ id: 'T', mode: 'edit', ...needs }, picks);
    const names: (...args: Parameters<typeof agents>) => string[] = (...args) => {
      const { executors, reporters } = agents(...args);
      return [...executors, ...reporters].map(({ name }) => name);
    };
    return { agents, names };
  }

  test('those that fit come idle first, then by priority, then by fewest capabilities', async () => {
    const { names } = await withMembers([
      agent('late', { priority: 2, provider: 'other', command: 'x' }),
      agent('wide', { capabilities: ['web'] }),
      agent('plain'),
      agent('off', { disabled: true }),
      agent('critic', { mode: 'review' }),
      agent('sage', { proficiency: 'expert', priority: 3 }),
    ]);
    const normal = { proficiency: 'normal' };
    expect(names(normal)).toEqual(['plain', 'wide', 'late']);
    expect(names(normal, { busy: new Set(['plain']) })).toEqual(['wide', 'late', 'plain']);
    expect(names(normal, { fullProviders: new Set(['custom']) })).toEqual(['late', 'plain', 'wide']);
    expect(names({ capabilities: ['web'] })).toEqual(['wide']);
    expect(() => names({ proficiency: 'high' })).toThrow('No agent found');

    expect(names({ pinned: { executor: 'late' } }, { executor: 'off' })).toEqual(['off']);
    expect(names({ pinned: { executor: 'late' } }, { byMode: { edit: 'sage' } })).toEqual(['late']);
    expect(names({}, { byMode: { edit: 'sage', review: 'critic' } })).toEqual(['sage']);
  });

  test('a pipeline takes agents of each stage, and an executor is never left without a reporter', async () => {
    const { names } = await withMembers([
      agent('maker', { stage_role: 'executor', roles: ['DEV'] }),
      agent('scribe', { stage_role: 'reporter', mode: 'report' }),
    ]);
    const stages = { executor: {}, reporter: {} };
    expect(names({ stages })).toEqual(['maker', 'scribe']);
    expect(names({ stages: 'optional', owner: 'DEV' })).toEqual(['maker', 'scribe']);
    expect(() => names({ stages }, { executor: 'scribe' })).toThrow(
      '--by agent must have stage_role: executor for this pipeline stage: scribe',
    );
    expect(() => names({}, { executor: 'maker', staged: true })).toThrow('require an agent_pipeline task.');
  });

  test('a template takes the most specific parameter, and an agent whose command is unsafe or incomplete is passed over', async () => {
    const { agents } = await withMembers(
      [agent('a', { mode: 'edit' }), agent('b'), agent('c', { proficiency: 'low' }), agent('d;rm')],
      {
        command_template: 'bot {nickname} {size} ${home}',
        command_params: {
          by_mode: { edit: { size: 's' } },
          by_proficiency: { normal: { size: 'm' } },
          by_nickname: { b: { size: 'l' } },
        },
      },
    );
    expect(agents().executors.map(({ command }) => command)).toEqual(['bot a m ${home}', 'bot b l ${home}']);
    expect(() => agents({}, { executor: 'c' })).toThrow(
      'Cannot resolve {size} in providers.custom.command_template for member c',
    );
  });
});
