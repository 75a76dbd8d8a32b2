import { mkdirSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { cleanEnvironment, modelMock, runCli, tempFolder, tempRepository } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { killSwitch } from '../crash/harness.ts';
import { runIdIn, script } from '../workflows/project.ts';
import { FIXTURES, type Fixture } from './fixtures.ts';
import { takeSnapshot } from './snapshot.ts';

// Records this release's fixtures, under the name in RECORD_RELEASE. See docs/formats.md.
const { RECORD_RELEASE } = process.env;
const recording = test.runIf(RECORD_RELEASE);

/** Like every program here, it notes in `$RAN` that it ran. */
const AGENT = `cat >/dev/null
echo "executor $TASUKI_TASK_ID" >>"$RAN"
echo done >"$TASUKI_TASK_ID.txt"
echo Wrote the file.
`;

const WORKFLOW = script(`phase('Draft');
const drafts = await parallel(['a', 'b'].map((name) => () => agent('draft ' + name)));
const apart = await agent('apart', { isolation: 'worktree' });
const inner = await workflow({ scriptPath: 'child.js' });
const { stdout } = await sh('echo sh >>"$RAN"; echo new >notes.md; echo shell');
await new Promise((resolve) => setTimeout(resolve, 1));
const { status } = await task('Write a file', { id: 'scripted' });
const changes = await diff();
log('Asking');
const answer = await ask('Which?', { id: 'which' });
const chosen = await agent('chose ' + answer);
return [...drafts, apart, inner, stdout, status, changes, chosen, await agent('flaky')];`);

recording('a workflow, parked at a question, then ended with a failed call, then finished', async () => {
  const mock = await modelMock({
    reply: ({ prompt }) => ({
      text: `answer to ${prompt}`,
      ...(prompt === 'flaky' && { status: 400, times: 1 }),
    }),
  });
  const { cwd, tasuki } = project(
    { 'main.js': WORKFLOW, 'child.js': script(`return agent('inner');`, 'child') },
    mock.env,
  );
  const parked = await tasuki(['workflow', 'run', 'main.js', '--allow', 'edit,shell']);
  expect(parked.code, parked.stderr).toBe(75);
  const runId = runIdIn(parked);
  const paused = takeSnapshot(cwd);

  await tasuki(['runs', 'answer', runId, 'this', '--no-resume']);
  const resume = ['workflow', 'resume', runId, '--json'];
  expect((await tasuki(resume)).code).toBe(3);
  const failed = takeSnapshot(cwd);
  const { result } = JSON.parse((await tasuki(resume)).stdout);
  save('workflow-paused', {
    commands: [['runs', 'answer', runId, 'this', '--no-resume'], resume],
    left: ['chose this', 'flaky'],
    result,
    ...paused,
  });
  save('workflow-failed', { commands: [resume], left: ['flaky'], result, ...failed });
  save('workflow-finished', { commands: [resume], left: [], result, ...takeSnapshot(cwd) });
});

/** Where each task's runner is killed, if at all. */
const KILLS = {
  landed: undefined,
  'at-executor': '^before .*agent\\.sh',
  'at-checks': '^before .*check\\.sh',
  'at-landing': '^before .*--ff-only',
};

recording('tasks, killed at several stages', async () => {
  const ids = [...Object.keys(KILLS), 'waiting'];
  const { cwd, tasuki } = project({
    '.tasuki/config.yaml': stringify({
      agents: { bot: { command: 'sh agent.sh' } },
      checks: { test: 'sh check.sh' },
    }),
    '.tasuki/tasks.yaml': stringify({ tasks: ids.map((id) => ({ id, prompt: `Do ${id}` })) }),
    'agent.sh': AGENT,
    'check.sh': 'echo passed\n',
  });
  for (const [id, point] of Object.entries(KILLS)) {
    const args = ['exec', 'run', '--task', id, '--no-base-check'];
    const { code, stderr } = await tasuki(args, point === undefined ? {} : killSwitch(point).env);
    expect(code, stderr).toBe(point === undefined ? 0 : null);
  }
  save('tasks', {
    commands: [['exec', 'run', '--auto', '--loop']],
    left: ['executor at-executor', 'executor waiting'],
    landed: ids.toSorted(),
    ...takeSnapshot(cwd),
  });
});

function project(files: Record<string, string>, more: Record<string, string> = {}) {
  const cwd = tempRepository(files);
  const env = cleanEnvironment({ RAN: join(tempFolder(), 'ran'), ...more });
  return { cwd, tasuki: (args: string[], extra = {}) => runCli(args, { cwd, env: { ...env, ...extra } }) };
}

function save(name: string, fixture: Fixture): void {
  const text = stringify(fixture, { lineWidth: 0, blockQuote: 'literal' });
  for (const local of [tmpdir(), hostname(), process.cwd()]) expect(text).not.toContain(local);
  const folder = join(FIXTURES, RECORD_RELEASE!);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.yaml`), text);
}
