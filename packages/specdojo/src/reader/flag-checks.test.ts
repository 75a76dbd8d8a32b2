import { specDojoProject, tempRepository } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { openProject } from '../../test/open-project.ts';
import { parseExecRun, type ExecRunFlags } from '@tasuki/run-options';

const register = ['PJR-0001'];

// Most rows also break a later rule, which pins the order.
const REFUSALS: [ExecRunFlags, string][] = [
  [
    { register, registerFilter: true, task: 'a' },
    'Specify either --register or --register-filter, not both.',
  ],
  [
    { registerLimit: '1' },
    '--register-types, --register-priorities, --register-statuses, and --register-limit require --register-filter.',
  ],
  [
    { by: 'solo' },
    'Specify --auto, --by (with a manual target), --task, --deliverable, --plan, --register, or --job.',
  ],
  [
    { register, job: 'a', trackState: true },
    'Specify at most one of --task, --deliverable, --plan, --register, --job.',
  ],
  [
    { register, trackState: true, join: true },
    '--track-state cannot be used with --register (state is tracked in the register itself).',
  ],
  [{ task: 'a', worktree: true, inPlace: true }, 'Specify either --worktree or --in-place, not both.'],
  [{ task: 'a', inPlace: true, join: true }, '--in-place requires --register or --register-filter.'],
  [
    { register, parallel: '2', join: true },
    '--parallel with --register requires worktree mode; use --worktree or configure run.register_execution: worktree.',
  ],
  [
    { register, join: true, resume: true },
    '--join requires --register (or --register-filter) in worktree mode.',
  ],
  [{ auto: true, onFailure: 'stop', resume: true }, '--register-commit and --on-failure require --register.'],
  [{ task: 'a', forceRestart: true }, '--resume and --force-restart require --register.'],
  [{ register, resumeFrom: 'x' }, '--resume-from requires --resume.'],
  [{ register, resume: true, resumeFrom: 'x' }, '--resume-from must be "executor".'],
  [
    { register, resume: true, forceRestart: true },
    '--resume and --force-restart require register worktree mode; use --worktree or configure run.register_execution: worktree.',
  ],
  [
    { register, worktree: true, resume: true, forceRestart: true },
    'Specify either --resume or --force-restart, not both.',
  ],
  [{ auto: true, input: ['a=b'], jobTrigger: 'x' }, '--input and --scheduled-at require --job.'],
  [{ job: 'a', jobTrigger: 'x', worktree: true }, '--job-trigger must be manual, routine, or ci.'],
  [{ job: 'a', worktree: true }, '--worktree is not yet supported with --job.'],
  [{ register, auto: true, onFailure: 'x' }, '--on-failure must be "stop" or "continue": x'],
  [{ auto: true, task: 'a', by: 'a' }, 'Specify either --auto or a manual target, not both.'],
  [
    { auto: true, by: 'a', executorBy: 'b' },
    '--by requires a manual target; use --edit-by / --review-by with --auto.',
  ],
  [
    { plan: 'a', by: 'a', executorBy: 'b', worktree: true },
    'Specify either --by or --executor-by, not both.',
  ],
  [{ plan: 'a', worktree: true, parallel: 2 }, '--worktree requires --task or --register.'],
  [{ task: 'a', parallel: 2 }, '--parallel cannot be used with a manual target.'],
  [{ plan: 'a', trackState: true }, '--track-state requires --task.'],
  [{ auto: true, parallel: '2x' }, '--parallel must be a positive integer: 2x'],
  [{ registerFilter: true, registerLimit: '0' }, '--register-limit must be a positive integer: 0'],
];

test('flags are refused in SpecDojo’s order and words', async () => {
  const project = await openProject(specDojoProject(), {});
  for (const [flags, message] of REFUSALS) expect(() => parseExecRun(flags, project, 0)).toThrow(message);
});

test('the project decides where a task or an item runs when no flag does', async () => {
  const native = await openProject(tempRepository(), {});
  const inPlace = await openProject(specDojoProject(), {});
  const inWorktrees = await openProject(
    specDojoProject({ execDefaults: { run: { register_execution: 'worktree' } } }),
    {},
  );
  const targets = (flags: ExecRunFlags) =>
    [native, inPlace, inWorktrees].map((project) => parseExecRun(flags, project, 0).target);

  expect(targets({ task: 'a' }).map(({ kind }) => kind)).toEqual(['task', 'in-place', 'in-place']);
  expect(targets({ task: 'a', worktree: true }).map(({ kind }) => kind)).toEqual(['task', 'task', 'task']);
  expect(targets({ register })).toMatchObject([{ worktree: true }, { worktree: false }, { worktree: true }]);
  expect(targets({ register: ['a,b', 'c'], inPlace: true })[2]).toMatchObject({
    worktree: false,
    items: { ids: ['a', 'b', 'c'] },
  });
});
