import { Register } from '@tasuki/register-runner';
import { openProject } from '@tasuki/run-options';
import { eventually, git, specDojoProject } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { serve, servedProject } from '../test/served-project.ts';

const tasksFile = (...tasks: object[]) => ({ '.tasuki/tasks.yaml': JSON.stringify({ tasks }) });

test('the graph marks its critical path', async () => {
  const node = (id: string, ...needs: string[]) => ({ id, prompt: id, needs });
  const { get } = await servedProject(
    {},
    tasksFile(node('a'), node('b', 'a'), node('c', 'a', 'b'), node('d', 'a')),
  );
  const critical = (await get('tasks')).map(({ id, criticalNeeds }) => [id, ...criticalNeeds].join('<'));
  expect(critical.sort()).toEqual(['a', 'b<a', 'c<b', 'd']);
});

test('a blocked task shows its stages, check output and diff, is resumed, and then landed', async () => {
  const { cwd, get, call, act, release, runTasks } = await servedProject(
    { checks: { test: 'echo checking; test -e "$SIDE/go"' }, repairs: 0, land: 'branch' },
    tasksFile({ id: 'faq', prompt: 'Write an FAQ\n$ echo Why? >FAQ.md' }),
  );
  await runTasks();
  const resume = { type: 'resume', kind: 'task', id: 'faq' };
  expect((await get('overview')).needs).toMatchObject([{ id: 'faq', state: 'blocked', actions: [resume] }]);
  const { stages, logs } = await get('tasks/faq');
  expect(stages.map(({ stage, state }) => `${stage} ${state}`)).toEqual([
    'prepare done',
    'executor done',
    'parent_validation failed',
  ]);
  const checkLog = logs.find((name) => stages[2].checks[0].logPath.endsWith(name));
  expect(await get(`tasks/faq/logs/${checkLog}`)).toEqual({ text: 'checking\n' });
  expect((await call('tasks/faq/logs/..%2Fcheckpoint.json')).status).toBe(404);
  expect((await get('tasks/faq/diffs/project')).text).toContain('+Why?');

  release();
  expect((await act(resume)).status).toBe(200);
  await eventually(async () => {
    const { needs, hosted } = await get('overview');
    return needs[0]?.state === 'review' && hosted.length === 0;
  });
  expect((await act({ type: 'land', id: 'faq' })).body.message).toMatch(
    /^faq has landed on main as \w{7}\.$/,
  );
  expect(git(cwd, 'show', 'main:FAQ.md')).toBe('Why?');
  expect(await get('overview')).toMatchObject({ needs: [], runs: [{ name: 'faq', state: 'done' }] });
});

test('a running task is cancelled, and can then be resumed', async () => {
  const { get, act, runTasks } = await servedProject({}, tasksFile({ id: 'slow', prompt: 'Wait\n$ hold' }));
  const ended = runTasks();
  await eventually(async () => (await get('tasks/slow')).logs.includes('executor.log'));
  expect((await act({ type: 'cancel', kind: 'task', id: 'slow' })).body.message).toBe('slow has stopped.');
  expect((await ended).status).toBe('cancelled');
  await eventually(async () => (await get('tasks'))[0].state === 'interrupted');
  expect((await get('tasks'))[0].actions).toEqual([{ type: 'resume', kind: 'task', id: 'slow' }]);
});

test('the register is listed, and an item in review needs a person', async () => {
  const { cwd, env, get } = await servedProject();
  const register = new Register(await openProject(cwd, env));
  await register.add({ type: 'todo', title: 'Later', by: 'test' });
  await register.add({ type: 'todo', title: 'Look at this', status: 'review', by: 'test' });
  expect((await get('register')).items).toHaveLength(2);
  expect((await get('overview')).needs).toMatchObject([{ kind: 'item', title: 'Look at this' }]);
});

test('a SpecDojo project is shown as it is', async () => {
  const { get, runTasks } = await serve(specDojoProject({ documents: { faq: [] } }));
  await runTasks();
  expect(await get('overview')).toMatchObject({
    problems: [],
    runs: [{ name: 'T-WEB-faq-010', state: 'done' }],
  });
  expect((await get('tasks/T-WEB-faq-010/diffs/project')).text).toContain('+Written by solo');
});
