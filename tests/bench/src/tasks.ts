import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medianRow, type Benchmark, type Row } from './benchmark.ts';
import { CLI, measure, measureShell, type Cost, type Place } from './measure.ts';

const TASKS = 40;
const ROUNDS = 3;
const FILES = 50;
const AGENT = 'echo done >"$TASUKI_TASK_ID.txt"';

const BARE_GIT = `set -e
for id; do
  git worktree add -q -b "$id" "../$id"
  cd "../$id"
  echo done >"$id.txt"
  git add -A
  git commit -q -m "$id"
  cd ../repository
  git merge -q --no-ff -m "Merge $id" "$id"
  git worktree remove "../$id"
  git branch -q -d "$id"
done`;

interface Variant {
  name: string;
  checks?: Record<string, string>;
  run(ids: string[], place: Place): Promise<Cost>;
}

const execRun =
  (parallel: number): Variant['run'] =>
  (_, place) =>
    measure([CLI, 'exec', 'run', '--auto', '--loop', '--parallel', `${parallel}`], place);

const FLOOR: Variant = { name: 'bare git', run: (ids, place) => measureShell(BARE_GIT, ids, place) };
const VARIANTS: Variant[] = [
  { name: 'exec run', run: execRun(1) },
  { name: 'exec run --parallel 4', run: execRun(4) },
  { name: 'exec run, one check', checks: { test: 'true' }, run: execRun(1) },
  { name: 'exec run --parallel 4, one check', checks: { test: 'true' }, run: execRun(4) },
];

export const tasks: Benchmark = {
  name: 'tasks',
  description: `${TASKS} tasks with an agent that takes no time, medians of ${ROUNDS}`,
  async run(folder) {
    const costs = new Map([FLOOR, ...VARIANTS].map((variant) => [variant, [] as Cost[]]));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [variant, measured] of costs) measured.push(await land(variant, TASKS, folder));
    }
    const rowOf = (variant: Variant): Row => {
      const row = medianRow(variant.name, costs.get(variant) ?? []);
      return { ...row, more: { 'CPU ms a task': (1000 * row.cpuSeconds) / TASKS } };
    };
    const [floor, rows] = [rowOf(FLOOR), VARIANTS.map(rowOf)];
    const targets = rows.map(({ name, cpuSeconds }) => ({
      name: `${name}: CPU, as a multiple of bare git's`,
      figure: cpuSeconds / floor.cpuSeconds,
      atMost: 4,
    }));
    return { rows: [floor, ...rows], targets };
  },
};

async function land(variant: Variant, count: number, folder: string): Promise<Cost> {
  const home = mkdtempSync(join(folder, 'home-'));
  const place = {
    cwd: join(home, 'repository'),
    env: { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' },
  };
  const git = (...args: string[]): string => execFileSync('git', args, { ...place, encoding: 'utf8' });
  const ids = Array.from({ length: count }, (_, index) => `t${index}`);

  mkdirSync(join(place.cwd, '.tasuki'), { recursive: true });
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.invalid\n');
  writeFileSync(
    join(place.cwd, '.tasuki/config.yaml'),
    JSON.stringify({ agents: { instant: { command: AGENT } }, checks: variant.checks }),
  );
  writeFileSync(
    join(place.cwd, '.tasuki/tasks.yaml'),
    JSON.stringify({ tasks: ids.map((id) => ({ id, prompt: `Write ${id}` })) }),
  );
  for (let index = 0; index < FILES; index++)
    writeFileSync(join(place.cwd, `file-${index}.md`), `${index}\n`);
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--message=Start');

  const cost = await variant.run(ids, place);
  assert.equal(Number(git('rev-list', '--count', '--merges', 'HEAD')), count);
  assert.equal(git('ls-files', '*.txt').trim().split('\n').length, count);
  return cost;
}
