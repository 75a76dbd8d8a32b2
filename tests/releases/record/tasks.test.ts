import { git, specDojoAgent, specDojoProject } from '@tasuki/test-kit';
import { killSwitch } from '../../crash/harness.ts';
import { runIdIn, script } from '../../workflows/project.ts';
import { takeSnapshot } from '../snapshot.ts';
import { failAt, nativeProject, project, recording, save, tasksFile, worktree } from './recorder.ts';

/** Where each task's runner is killed, if at all. */
const KILLS = {
  landed: undefined,
  'at-executor': '^before .*agent\\.sh',
  'at-checks': '^before .*check\\.sh',
  'at-landing': '^before .*(--ff-only|git publisher)',
};

const run = (id: string) => ['exec', 'run', '--task', id, '--no-base-check'];

recording('tasks, killed at several stages', async () => {
  const ids = [...Object.keys(KILLS), 'waiting'];
  const { cwd, tasuki } = nativeProject({}, tasksFile(...ids));
  for (const [id, point] of Object.entries(KILLS))
    await (point === undefined ? tasuki(run(id)) : tasuki(run(id), null, killSwitch(point).env));
  await save('tasks', {
    commands: [['exec', 'run', '--auto', '--loop']],
    left: ['executor at-executor', 'executor waiting'],
    landed: ids.toSorted(),
    ...takeSnapshot(cwd),
  });
});

recording(
  'tasks in review: one of the tasks file, and one of a script, with a check of its own',
  async () => {
    const body = `return (await task('Do it', { id: 'scripted', checks: ['sh check.sh own'] })).status;`;
    const { cwd, tasuki } = nativeProject(
      { land: 'branch' },
      { ...tasksFile('listed'), 'main.js': script(body) },
    );
    await tasuki(run('listed'));
    const runId = runIdIn(await tasuki(['workflow', 'run', 'main.js', '--allow', 'edit,shell']));
    const scripted = git(cwd, 'log', '--all', '--format=%(trailers:key=Tasuki-Task,valueonly)').match(
      /wf_.+/,
    )![0];
    await save('tasks-in-review', {
      commands: [
        ['exec', 'run', '--auto'],
        ['exec', 'land', '--task', 'listed'],
        ['exec', 'land', '--task', scripted],
        ['workflow', 'resume', runId, '--json'],
      ],
      left: [],
      result: 'done',
      landed: ['listed', scripted],
      written: { 'listed.txt': 'done\n', [`${scripted}.txt`]: 'done\n' },
      ...takeSnapshot(cwd),
    });
  },
);

recording(
  'blocked tasks: one whose check failed after a repair, and one whose conflict was left',
  async () => {
    const { cwd, tasuki } = nativeProject({ repairs: 1 }, tasksFile('failing', 'clashing'));
    await tasuki(run('failing'), 1, failAt('check project'));
    // At first the user commits the same file meanwhile. At the repair the agent does nothing.
    const clash = `cd '${cwd}'; echo mine >clashing.txt; git add clashing.txt; git commit -qm Mine`;
    await tasuki(run('clashing'), 1, {
      MISHAP: `[ -z "$name" ] || { [ ! -e clashing.txt ] || exit 0; (${clash}); }`,
    });
    await save('tasks-blocked', {
      commands: [
        ['exec', 'resume', '--task', 'failing'],
        ['exec', 'resume', '--task', 'clashing'],
      ],
      left: ['executor clashing'],
      landed: ['clashing', 'failing'],
      written: { 'failing.txt': 'done\n', 'clashing.txt': 'done\n' },
      ...takeSnapshot(cwd),
    });
  },
);

recording('a SpecDojo project’s tasks: one landed, and one killed before its reporter', async () => {
  const stages = [{ stage_role: 'executor' }, { stage_role: 'reporter' }];
  const { cwd, tasuki } = project(
    specDojoProject({
      documents: { faq: [], tips: ['faq'] },
      phase: { agent_pipeline: { stages } },
      // The generator's own folders are outside the repository.
      project: { run: { worktree_base: worktree.dir } },
      execDefaults: { providers: { custom: { command_template: 'sh agent.sh {nickname}' } } },
      files: { 'agent.sh': specDojoAgent({}) },
    }),
  );
  const args = ['exec', 'run', '--auto', '--no-base-check'];
  await tasuki(args);
  await tasuki(args, null, killSwitch('^before .*agent\\.sh.*scribe').env);
  await save('specdojo-tasks', {
    commands: [args],
    left: ['scribe T-WEB-tips-010'],
    landed: ['T-WEB-faq-010', 'T-WEB-tips-010'],
    written: {
      'docs/tips.md': `${git(cwd, 'show', 'HEAD:docs/tips.md')}\nWritten by maker for T-WEB-tips-010.\n`,
    },
    ...takeSnapshot(cwd),
  });
});
