import { modelMock, tempRepository } from '@tasuki/test-kit';
import { runIdIn, script } from '../../workflows/project.ts';
import { takeSnapshot } from '../snapshot.ts';
import { nativeProject, project, recording, save, worktree } from './recorder.ts';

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
    tempRepository({
      '.tasuki/config.yaml': JSON.stringify({ worktree }),
      'main.js': WORKFLOW,
      'child.js': script(`return agent('inner');`, 'child'),
    }),
    mock.env,
  );
  const parked = await tasuki(['workflow', 'run', 'main.js', '--allow', 'edit,shell'], 75);
  const runId = runIdIn(parked);
  const paused = takeSnapshot(cwd);

  await tasuki(['runs', 'answer', runId, 'this', '--no-resume']);
  const resume = ['workflow', 'resume', runId, '--json'];
  await tasuki(resume, 3);
  const failed = takeSnapshot(cwd);
  const { result } = JSON.parse((await tasuki(resume)).stdout);
  await save('workflow-paused', {
    commands: [['runs', 'answer', runId, 'this', '--no-resume'], resume],
    left: ['chose this', 'flaky'],
    result,
    ...paused,
  });
  await save('workflow-failed', { commands: [resume], left: ['flaky'], result, ...failed });
  await save('workflow-finished', { commands: [resume], left: [], result, ...takeSnapshot(cwd) });
});

recording('a workflow, killed during the second of two isolated calls', async () => {
  const body = `const apart = (name) => agent(name, { isolation: 'worktree' });
return [await apart('first'), await apart('second')];`;
  const { cwd, killDuring } = nativeProject({}, { 'main.js': script(body) });
  const killed = await killDuring('executor second', ['workflow', 'run', 'main.js', '--allow', 'edit']);
  await save('workflow-isolated', {
    commands: [['workflow', 'resume', runIdIn(killed), '--json']],
    left: ['executor second'],
    result: ['Wrote first.txt.', 'Wrote second.txt.'],
    ...takeSnapshot(cwd),
  });
});
