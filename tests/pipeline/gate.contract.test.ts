import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Gate } from '@tasuki/run-contracts';
import { git } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { GATES } from '../../packages/pipeline-runner/src/gates/run-gates.ts';
import { checks, testProject } from '../../packages/pipeline-runner/test/project.ts';
import { FILL, trackedProject } from './tracked-project.ts';

const claim = (status: string) => {
  const target_coverage = [{ target: 'work.txt', status: 'changed', path: 'work.txt' }];
  const evidence = { validations: [{ command: 'make', status }], target_coverage };
  return `echo '<tasuki_executor_evidence>${JSON.stringify(evidence)}</tasuki_executor_evidence>'`;
};
const status = (word: string) => `printf -- '---\\nstatus: ${word}\\n---\\n' >docs/new.md`;

const REVIEWER = 'test -f draft.txt && echo "blocking: draft.txt:1: a draft" || echo PASS';

const noDrafts: Gate = {
  id: 'no-drafts',
  judge: async ({ files }) =>
    files.includes('draft.txt')
      ? { kind: 'revise', feedback: { from: 'no-drafts', text: 'a draft is left' } }
      : { kind: 'pass' },
};

function native(settings: Parameters<typeof testProject>[0], files?: Record<string, string>) {
  const p = testProject(settings, files);
  return {
    root: p.repo,
    run: (script: string, resumeFrom?: 'executor') => p.run([script, REVIEWER], {}, { resumeFrom }),
  };
}

async function specDojo(fields = {}) {
  const p = await trackedProject();
  return {
    root: p.root,
    run: (script: string, resumeFrom?: 'executor') => p.run(script, fields, { resumeFrom }),
  };
}

/** For each gate: a project that has it, work that it stops, the words for that, and work that mends it. */
const CASES = [
  {
    id: 'checks',
    open: () => native({ checks: checks('test -f good') }),
    bad: 'true',
    says: 'the check c1',
    good: 'touch good',
  },
  {
    id: 'fix',
    open: () => native({ fix: checks('test -f good') }),
    bad: 'true',
    says: 'the fix c1',
    good: 'touch good',
  },
  { id: 'evidence', open: () => native({}), bad: claim('failed'), says: 'fails make', good: claim('passed') },
  {
    id: 'changes',
    open: () => native({}, { '.gitignore': 'work.txt\n' }),
    bad: 'true',
    says: 'changed nothing',
    good: 'rm .gitignore',
  },
  {
    id: 'guard',
    open: () => native({}, { 'a.test.js': `test('adds', () => assert(1));` }),
    bad: 'rm -f a.test.js',
    says: 'deletes the test "adds"',
    good: 'git checkout main -- a.test.js',
  },
  {
    id: 'checkout',
    open: () => {
      const { root, run } = native({});
      return {
        root,
        run: (script: string, from?: 'executor') => run(`STRAY=${root}/stray; ${script}`, from),
      };
    },
    bad: 'echo > $STRAY; echo "I wrote $STRAY"',
    says: 'wrote into your checkout',
    good: 'rm $STRAY',
  },
  {
    id: 'request',
    open: () => native({}),
    bad: claim('requires_human'),
    says: 'approval: make',
    good: 'true',
  },
  { id: 'doubt', open: () => native({}), bad: 'echo I ran out of time.', says: 'out of time', good: 'true' },
  {
    id: 'review',
    open: () => native({ review: { agents: [{ name: 'critic', backend: 'command' }], rounds: 0 } }),
    bad: 'touch draft.txt',
    says: 'draft.txt:1: a draft',
    good: 'rm draft.txt',
  },
  {
    id: 'no-drafts',
    open: () => native({ extensions: { gates: [noDrafts] } }),
    bad: 'touch draft.txt',
    says: 'a draft',
    good: 'rm draft.txt',
  },
  {
    id: 'evidence',
    open: () => specDojo(),
    bad: claim('not_run'),
    says: 'not run: make',
    good: claim('passed'),
  },
  {
    id: 'result',
    open: () => specDojo({ reporters: [] }),
    bad: 'true',
    says: 'result is incomplete',
    good: FILL,
  },
  {
    id: 'approval',
    open: () => specDojo({ reporters: [] }),
    bad: `${FILL}; ${status('ready')}`,
    says: 'only a person',
    good: status('draft'),
  },
];

test('every gate that Tasuki ships has a case', async () => {
  const shipped = [...GATES, ...(await trackedProject()).settings.extensions!.gates!];
  expect(CASES.map(({ id }) => id)).toEqual(expect.arrayContaining(shipped.map(({ id }) => id)));
});

test('a SpecDojo task may change nothing, and hands over what a person must check', async () => {
  const { root, run } = await specDojo({ reporters: [] });
  expect(await run(`${FILL}; ${claim('requires_human')}`)).toMatchObject({
    status: 'done',
    changedFiles: [],
  });
  expect(git(root, 'diff', '--name-only', 'main~', 'main')).toContain('-result.md');
});

describe.for(CASES)('Gate: $id ($says)', ({ open, bad, says, good }) => {
  test('stops bad work each time and says why, keeps it, and lets it land once it is mended', async () => {
    const { root, run } = await open();
    const tip = git(root, 'rev-parse', 'main');
    for (const script of [`echo mine >work.txt; ${bad}`, bad]) {
      const outcome = await run(script);
      expect(outcome).toMatchObject({ status: 'blocked', reason: expect.stringContaining(says) });
      expect(existsSync(join((outcome as { worktree: string }).worktree, 'work.txt'))).toBe(true);
      expect(git(root, 'rev-parse', 'main')).toBe(tip);
    }
    expect(await run(good, 'executor')).toMatchObject({ status: 'done' });
    expect(git(root, 'show', 'main:work.txt')).toBe('mine');
  });
});
