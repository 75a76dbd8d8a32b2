import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { git, tempFolder } from '@tasuki/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shell, taskProject } from './project.ts';

/** `USER_ACTION_SEEDS=1-50` tries more. */
const [FIRST = 1, LAST = FIRST] = (process.env.USER_ACTION_SEEDS ?? '1-3').split('-').map(Number);
const SEEDS = Array.from({ length: LAST - FIRST + 1 }, (_, n) => FIRST + n);

const NEEDS = { a: [], b: ['a'], c: ['b'], d: [], e: ['a', 'd'], left: [], right: [] };

/** `left` and `right` each pass alone. Nothing may lean on a file that git ignores. */
const CHECK = `[ -z "$TASUKI_TASK_ID" ] || [ ! -e "$TASUKI_TASK_ID.txt" ] || echo "finished $TASUKI_TASK_ID" >>"$SIDE/log"
[ ! -e left.txt ] || [ ! -e right.txt ]
[ ! -e ignored ]`;

const COMMIT_ELSEWHERE = `old=$(git rev-parse upstream); blob=$(echo "$old" | git hash-object -w --stdin)
tree=$({ git ls-tree upstream; printf '100644 blob %s\\t%s\\n' "$blob" "theirs-$old"; } | git mktree)
git update-ref refs/heads/upstream "$(git commit-tree -p upstream -m Theirs "$tree")"`;

/** What a person types. Any of it may fail, as when the runner holds the index, and they then give up on it. */
const ACTIONS = {
  rebase: 'git rebase --force-rebase upstream || git rebase --abort',
  squash: 'git reset --soft "$(git merge-base HEAD upstream)" && git commit --allow-empty -m Squashed',
  revert:
    '[ "$(git rev-list --count upstream..HEAD)" = 0 ] || git revert --no-edit -m 1 HEAD || git revert --abort',
  reset: '[ "$(git rev-list --count upstream..HEAD)" = 0 ] || git reset --hard HEAD^',
  switch: '[ "$(git branch --show-current)" = main ] && git switch side || git switch main',
  stash: 'echo edit >>README.md; git stash --include-untracked; git stash pop; git checkout README.md',
  clean: 'git clean -ffdx',
  gc: 'git gc --quiet --prune=now',
  pull: `${COMMIT_ELSEWHERE}; git pull --rebase . upstream || git rebase --abort`,
  merge: `${COMMIT_ELSEWHERE}; git pull --no-rebase --no-edit . upstream || git merge --abort`,
  kill: '',
};

/** Git's manual warns that `--prune=now` corrupts a repository under any writer, so it falls between two steps. */
async function whileSuspended(pid: number, act: () => unknown) {
  const signal = (name: string) => spawnSync('sh', ['-c', `kill -${name} ${pid}`]);
  signal('STOP');
  await sleep(500);
  act();
  signal('CONT');
}

const steps = fc.array(
  fc.record({ action: fc.constantFrom(...Object.keys(ACTIONS)), afterMs: fc.integer({ min: 0, max: 700 }) }),
  { minLength: 10, maxLength: 10 },
);

test.for(SEEDS)(
  'what a person does with git during a run loses and repeats nothing: seed %i',
  async (seed) => {
    const [plan] = fc.sample(fc.noBias(steps), { seed, numRuns: 1 });
    const work = (id: string) =>
      `echo "started ${id}" >>"$SIDE/log"; echo "the work of ${id}" >${id}.txt; echo >ignored`;
    const p = taskProject(
      Object.entries(NEEDS).map(([id, needs]) => shell(id, work(id), { needs })),
      { checks: { test: CHECK }, repairs: 0 },
      { '.gitignore': 'ignored\n' },
    );
    for (const branch of ['upstream', 'side']) git(p.cwd, 'branch', branch);
    const sh = (script: string, cwd = p.cwd) => spawnSync('sh', ['-c', script], { cwd, env: p.env });
    const story = [];

    let run;
    for (const { action, afterMs } of plan) {
      if (!run) {
        const started = (run = p.start('exec', 'run', '--auto', '--loop', '--parallel', '2'));
        void started.ended.then(({ stdout, stderr }) => {
          story.push(stderr, stdout);
          if (run === started) run = undefined;
        });
        await sleep(500);
      }
      await sleep(afterMs);
      story.push(`$ ${action}`);
      if (action === 'kill') await run?.kill('SIGKILL');
      else if (action === 'gc' && run) await whileSuspended(run.pid, () => sh(ACTIONS.gc));
      else sh(ACTIONS[action]);
    }
    await run?.ended;
    // Their own commands may have met a landing halfway, and left files behind.
    sh('git rebase --abort; git reset --hard; git switch main');
    const last = await p.runAll();
    const told = [...story, last.stderr, last.stdout].join('\n');

    for (const branch of ['side', 'main']) {
      git(p.cwd, 'switch', branch);
      const { tasks } = JSON.parse((await p.run('exec', 'status', '--json')).stdout);
      const files = git(p.cwd, 'ls-tree', '--name-only', 'HEAD').split('\n');
      const untrue = tasks.filter(
        ({ id, status }) => status === (files.includes(`${id}.txt`) ? 'reverted' : 'landed'),
      );
      expect(untrue, `${told}\non ${branch}`).toEqual([]);
    }

    const landings = git(
      p.cwd,
      'log',
      '--all',
      '--reflog',
      '--merges',
      '--format=%H %(trailers:key=Tasuki-Task,valueonly)',
    )
      .split('\n')
      .map((line) => line.split(' '))
      .filter(([, id]) => id);
    const ids = landings.map(([, id]) => id);
    expect(ids.length, told).toBeGreaterThan(0);
    expect(ids, told).toEqual([...new Set(ids)]);

    const log = readFileSync(join(p.side, 'log'), 'utf8').split('\n');
    const paidAgain = Object.keys(NEEDS).filter(
      (id) =>
        log.includes(`finished ${id}`) && log.lastIndexOf(`started ${id}`) > log.indexOf(`finished ${id}`),
    );
    expect(paidAgain, told).toEqual([]);

    const clone = tempFolder();
    git(clone, 'clone', '--quiet', p.cwd, '.');
    for (const [commit, id] of landings) {
      git(clone, 'checkout', '--quiet', commit);
      const needs = NEEDS[id].map((need) => `test -e ${need}.txt`);
      expect(sh(['set -e', CHECK, ...needs].join('\n'), clone).status, `${told}\n${id} as ${commit}`).toBe(0);
    }
  },
);
