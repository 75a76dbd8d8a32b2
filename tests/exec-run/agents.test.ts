import * as api from '@tasuki/exec-run';
import { expect, test } from 'vitest';
import { agent, rosterOf, task } from './fixtures.ts';

const templated = (command_template: string) => ({ providers: { custom: { command_template } } });
const fromTemplate = { command: undefined, provider: 'custom' };
const agent_pipeline = {
  stages: [
    { stage_role: 'executor', capabilities: ['code'], proficiency: 'high' },
    { stage_role: 'reporter' },
  ],
};
const roster = rosterOf(
  agent('solo', { priority: 2 }),
  agent('critic', { mode: 'review', priority: 1, roles: ['DEV'] }),
  agent('maker', { stage_role: 'executor', capabilities: ['code'], proficiency: 'high', roles: ['OPS'] }),
  agent('scribe', { stage_role: 'reporter', mode: 'report', provider: 'codex' }),
  agent('retired', { disabled: true, roles: ['DEV'], priority: 1 }),
  agent('developer', { roles: ['DEV'], priority: 5 }),
  agent('bot', fromTemplate),
);
const NOT_FOUND = 'agent nickname not found in agent-members.yaml (or has no resolvable command)';

test('resolveAgentOverride takes the nickname, then the mode’s, even if that agent is disabled', () => {
  const byMode = { edit: 'retired' };
  expect(api.resolveAgentOverride('edit', 'scribe', byMode, roster)).toEqual({
    kind: 'command',
    command: 'run scribe',
    actor: 'scribe',
    provider: 'codex',
  });
  expect(api.resolveAgentOverride('edit', undefined, byMode, roster)).toMatchObject({ actor: 'retired' });
  expect(api.resolveAgentOverride('review', undefined, byMode, roster)).toEqual({ kind: 'none' });
  expect(api.resolveAgentOverride('edit', 'bot', {}, roster, templated('go {nickname}'))).toMatchObject({
    command: 'go bot',
  });
});

test.each([
  [['edit', 'nobody', {}, null], `--by ${NOT_FOUND}: nobody`],
  [['review', undefined, { review: 'bot' }, roster], `--review-by ${NOT_FOUND}: bot`],
  [
    ['edit', undefined, { edit: 'solo' }, roster, {}, 'executor'],
    '--edit-by agent must have stage_role: executor for this pipeline stage: solo',
  ],
  [
    ['edit', 'bot', {}, roster, templated('go {size}')],
    'Cannot resolve {size} in providers.custom.command_template for member bot (mode: -, proficiency: -)',
  ],
])('resolveAgentOverride returns its errors: %#', (args, message) => {
  expect(api.resolveAgentOverride(...args)).toEqual({ kind: 'error', message });
});

test('selectCandidates keeps the agents that fit', () => {
  const names = (...args) => api.selectCandidates(...args).map(({ nickname }) => nickname);
  const needs = { capabilities: ['code'], stage_role: 'executor' };
  expect(names({ capabilities: [] }, roster, 'edit')).toEqual(['solo', 'developer']);
  expect(names({ capabilities: [] }, roster, 'edit', undefined, templated('go'))).toContain('bot');
  expect(names({ ...needs, proficiency: 'high' }, roster)).toEqual(['maker']);
  expect(names({ ...needs, proficiency: 'normal' }, roster)).toEqual([]);
  expect(names({ capabilities: [], stage_role: 'reporter' }, roster, 'edit')).toEqual(['scribe']);
  expect(names({ capabilities: [] }, null)).toEqual([]);
});

test('selectCandidates puts the idle first, then goes by priority, breadth and roster order', () => {
  const members = [
    agent('busy', { priority: 1 }),
    agent('unranked'),
    agent('broad', { priority: 2, capabilities: ['a'] }),
    agent('first', { priority: 2 }),
    agent('second', { priority: 2 }),
  ];
  expect(api.selectCandidates({ capabilities: [] }, rosterOf(...members), 'edit', new Set(['busy']))).toEqual(
    [3, 4, 2, 1, 0].map((index) => members[index]),
  );
});

test('executorRequirements and reporterRequirements read their own stage alone', () => {
  const staged = task({ agent_pipeline, capabilities: ['other'] });
  expect(api.executorRequirements(staged)).toEqual(agent_pipeline.stages[0]);
  expect(api.reporterRequirements(staged)).toEqual({ capabilities: [], stage_role: 'reporter' });
  const swapped = task({ agent_pipeline: { stages: agent_pipeline.stages.toReversed() } });
  for (const other of [task(), swapped])
    expect([api.executorRequirements(other), api.reporterRequirements(other)]).toEqual([
      undefined,
      undefined,
    ]);
});

test.each([
  [task({ agent_pipeline }), { executorBy: 'maker', by: 'solo' }, 'maker'],
  [task({ agent: 'critic', execution: 'human' }), { by: 'developer' }, 'developer'],
  [task({ agent: { executor: 'critic' } }), {}, 'critic'],
  [task({ agent_pipeline }), {}, 'maker'],
  [task({ mode: 'review' }), {}, 'critic'],
  [null, {}, 'solo'],
])('resolveInPlaceCommand takes the flags, the pin, then the best candidate: %#', (work, opts, actor) => {
  expect(api.resolveInPlaceCommand(work, roster, opts)).toEqual({ command: `run ${actor}`, actor });
});

test.each([
  [task(), { reporterBy: 'scribe' }, '--executor-by / --reporter-by require an agent_pipeline task.'],
  [
    task({ agent_pipeline }),
    { by: 'solo' },
    'Agent must have stage_role: executor for this pipeline stage: solo',
  ],
  [null, { by: 'nobody' }, 'Agent command not found for actor: nobody'],
  [
    task({ execution: 'human' }),
    {},
    'Task requires human execution. Use --by <nickname> to override: T-WEB-faq-010',
  ],
  [task({ capabilities: ['flight'] }), {}, 'No agent found. Specify --by <nickname>.'],
])('resolveInPlaceCommand refuses: %#', (work, opts, message) => {
  expect(() => api.resolveInPlaceCommand(work, roster, opts)).toThrow(message);
});

test('resolveInPlaceAgentPipeline gives the task’s pipeline, or one for the stage flags', () => {
  const pipelineOf = (work, opts) => api.resolveInPlaceAgentPipeline(work, roster, opts, 'plan');
  expect(pipelineOf(task({ agent_pipeline }), {})).toBe(agent_pipeline);
  expect(pipelineOf(task(), { reporterBy: 'scribe' })).toEqual({
    stages: [{ stage_role: 'executor' }, { stage_role: 'reporter' }],
  });
  expect(pipelineOf(task(), { by: 'solo' })).toBeUndefined();
  expect(() => pipelineOf(task(), { by: 'solo', executorBy: 'maker' })).toThrow(
    '--by cannot be combined with --executor-by / --reporter-by.',
  );
  expect(() => pipelineOf(null, { executorBy: 'maker' })).toThrow(
    '--plan pipeline execution requires a plan with task_id in its frontmatter',
  );
  expect(() => pipelineOf(task(), { by: 'maker' })).toThrow(
    /^--by maker is a pipeline executor agent \(stage_role: executor\).*--executor-by.*--reporter-by/,
  );
});

test.each([
  ['DEV', { by: 'retired' }, 'retired'],
  ['critic', {}, 'critic'],
  ['DEV', {}, 'developer'],
  ['OPS', {}, 'maker'],
  ['retired', {}, 'solo'],
  ['_TODO_', {}, 'solo'],
])('resolveRegisterCommand: owner %s with %o goes to %s', (owner, opts, actor) => {
  expect(api.resolveRegisterCommand({ id: 'PJR-0001', owner }, roster, opts)).toEqual({
    command: `run ${actor}`,
    actor,
  });
});

test('resolveRegisterCommand says which agent or item it has nothing for', () => {
  const item = { id: 'PJR-0001', owner: '' };
  expect(() => api.resolveRegisterCommand(item, roster, { by: 'bot' })).toThrow(
    'Agent command not found for actor: bot',
  );
  expect(() => api.resolveRegisterCommand(item, null, {})).toThrow(
    'No agent found for register item PJR-0001 (owner: -). Specify --by <nickname>.',
  );
});

test('resolveRegisterPipelineCommand needs both names, each in its own role', () => {
  const resolve = (executorBy?: string, reporterBy?: string) =>
    api.resolveRegisterPipelineCommand(roster, { executorBy, reporterBy });
  expect(resolve('maker', 'scribe')).toEqual({
    executor: { command: 'run maker', actor: 'maker' },
    reporterCandidates: [{ command: 'run scribe', actor: 'scribe', provider: 'codex' }],
  });
  expect(() => resolve('maker')).toThrow(
    '--register pipeline execution requires both --executor-by and --reporter-by.',
  );
  expect(() => resolve('nobody', 'scribe')).toThrow(`--executor-by ${NOT_FOUND}: nobody`);
  expect(() => resolve('maker', 'maker')).toThrow('--reporter-by agent must have stage_role: reporter');
});

test.each([
  ['executor', 'maker', api.resolveRegisterResumeExecutor],
  ['reporter', 'scribe', api.resolveRegisterResumeReporter],
])('the %s of a resume is the flag’s, or else the recorded one', (role, name, resolve) => {
  const found = { kind: 'command', candidate: { command: `run ${name}`, actor: name } };
  expect(resolve(roster, { [`${role}By`]: name }, {}, 'solo')).toMatchObject(found);
  expect(resolve(roster, {}, {}, name)).toMatchObject(found);
  expect([null, 'solo'].map((recorded) => resolve(roster, {}, {}, recorded))).toEqual(
    [
      `${role} agent is unknown for this run; specify --${role}-by <nickname>`,
      `--${role}-by agent must have stage_role: ${role} for this pipeline stage: solo`,
    ].map((message) => ({ kind: 'error', message })),
  );
});
