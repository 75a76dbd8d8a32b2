import { git, type FileTree } from '@tasuki/test-kit';
import { runIdIn, script } from '../../workflows/project.ts';
import { takeSnapshot } from '../snapshot.ts';
import { openLaunchesOf, startServerAndWorker } from '../workers.ts';
import { holdAt, nativeProject, recording, save, tasksFile } from './recorder.ts';

recording('a task whose coordinator was killed while its executor was on a worker', async () => {
  const args = ['exec', 'run', '--auto', '--no-base-check'];
  const { stored } = await killCoordinator(tasksFile('remote'), args, 'executor remote');
  await save('workers-task', {
    commands: [['exec', 'resume']],
    left: ['executor remote'],
    landed: ['remote'],
    written: { 'remote.txt': 'done\n' },
    ...stored,
  });
});

recording('a workflow whose coordinator was killed while its second call was on a worker', async () => {
  const body = `const apart = (name) => agent(name, { isolation: 'worktree' });
return [await apart('first'), await apart('second')];`;
  const args = ['workflow', 'run', 'main.js', '--allow', 'edit'];
  const { killed, stored } = await killCoordinator({ 'main.js': script(body) }, args, 'executor second');
  await save('workers-workflow', {
    commands: [['workflow', 'resume', runIdIn(killed), '--json']],
    left: ['executor second'],
    result: ['Wrote first.txt.', 'Wrote second.txt.'],
    ...stored,
  });
});

async function killCoordinator(files: FileTree, args: string[], step: string) {
  const { cwd, place, killDuring } = nativeProject({}, files);
  git(cwd, 'remote', 'add', 'origin', cwd);
  const server = await startServerAndWorker({ ...place, env: { ...place.env, ...holdAt(step) } });
  place.env.TEMPORAL_ADDRESS = server.address;
  const killed = await killDuring(step, [...args, '--on', 'temporal']);
  return { killed, stored: { launches: await openLaunchesOf(server), ...takeSnapshot(cwd) } };
}
