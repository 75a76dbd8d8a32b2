import { stringify } from 'yaml';
import { killSwitch } from '../../crash/harness.ts';
import { jobRunsOf } from '../finish.ts';
import { takeSnapshot } from '../snapshot.ts';
import { failAt, nativeProject, recording, save } from './recorder.ts';

const [FIRST, SECOND] = ['PJR-0001', 'PJR-0002'];
const IN_PLACE = ['--in-place', '--executor-by', 'bot', '--reporter-by', 'scribe'];

const add = (id: string) => [
  'register',
  'add',
  '--id',
  id,
  '--type',
  'todo',
  '--title',
  'Write it',
  '--by',
  'kim',
];
const run = (id: string, ...flags: string[]) => ['exec', 'run', '--register', id, ...flags];
const killAtReporter = () => killSwitch('^before .*agent\\.sh reporter').env;

recording(
  'items in worktrees: one waiting after a failed check, and one killed before its check',
  async () => {
    const { cwd, tasuki } = nativeProject({ repairs: 0 });
    for (const id of [FIRST, SECOND]) await tasuki(add(id));
    await tasuki(run(FIRST, '--no-base-check'), 1, failAt('check project'));
    await tasuki(run(SECOND, '--no-base-check'), null, killSwitch('^before .*check\\.sh').env);
    await save('register-worktrees', {
      commands: [run(FIRST, '--resume'), run(SECOND)],
      left: [],
      inReview: [FIRST, SECOND],
      written: { [`${FIRST}.txt`]: 'done\n', [`${SECOND}.txt`]: 'done\n' },
      ...takeSnapshot(cwd),
    });
  },
);

recording.for(['interrupted', 'waiting'])('an item in place, %s at its reporter', async (state) => {
  const { cwd, tasuki } = nativeProject();
  const args = run(FIRST, ...IN_PLACE);
  await tasuki(add(FIRST));
  if (state === 'waiting') await tasuki(args, 1, failAt(`reporter ${FIRST}`));
  else await tasuki(args, null, killAtReporter());
  await save(`register-in-place-${state}`, {
    commands: [args],
    left: [`reporter ${FIRST}`],
    inReview: [FIRST],
    written: { [`${FIRST}.txt`]: 'done\n' },
    ...takeSnapshot(cwd),
  });
});

recording('a job that finished for one key, and was killed before its reporter for another', async () => {
  const job = {
    id: 'job-notes',
    name: 'Notes',
    inputs: { day: { type: 'string' } },
    task: {
      mode: 'edit',
      description: 'Write.',
      paths: ['*.txt'],
      agent: { executor: 'bot', reporter: 'scribe' },
    },
    run: { idempotency_key: '{{inputs.day}}' },
  };
  const { cwd, tasuki } = nativeProject({}, { '.tasuki/jobs/job-notes.yaml': stringify(job) });
  const commands = ['monday', 'tuesday'].map((day) => [
    'exec',
    'run',
    '--job',
    job.id,
    '--input',
    `day=${day}`,
  ]);
  await tasuki(commands[0]);
  await tasuki(commands[1], null, killAtReporter());
  const runs = Object.entries(jobRunsOf(cwd));
  await save('jobs', {
    commands,
    left: runs
      .filter(([, state]) => state === 'running')
      .map(([name]) => `reporter ${name.replace('.json', '')}`),
    jobRuns: Object.fromEntries(runs.map(([name]) => [name, 'succeeded'])),
    ...takeSnapshot(cwd),
  });
});
