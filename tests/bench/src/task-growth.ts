import { takeTurns, type Benchmark, type Contender, type Findings } from './benchmark.ts';
import { makeProject, native, specDojo, type ProjectKind } from './task-projects.ts';
import { bareGit, execRun, perTask, type Lander } from './task-runs.ts';

const [FEW, MANY] = [40, 400];

/** A SpecDojo task lands a plan, a result and two events, and each later worktree must hold them all. */
const SPECDOJO_RECORDS = `records=execution/exec
  [ -d $records ] || mkdir -p $records/plans $records/results $records/events
  for record in plans/$name.md results/$name.md events/$name-claim.json events/$name-complete.json; do
    echo "$record" >"$records/$record"
  done`;

export const taskGrowth: Benchmark = {
  name: 'task-growth',
  description: `${MANY} tasks beside ${FEW}, in a native project`,
  run: (folder) => compareSizes(native(), '', folder),
};

export const specDojoGrowth: Benchmark = {
  name: 'specdojo-growth',
  description: `${MANY} tasks beside ${FEW}, in a SpecDojo project`,
  run: (folder) => compareSizes(specDojo, SPECDOJO_RECORDS, folder),
};

async function compareSizes(kind: ProjectKind, records: string, folder: string): Promise<Findings> {
  const contender = (name: string, land: Lander, tasks: number): Contender => ({
    name: `${name}, ${tasks} tasks`,
    rounds: 1,
    run: () => land(makeProject(kind, tasks, folder)),
  });
  const floor = bareGit(`${kind.work}\n${records}`);
  const { gitFew, few, gitMany, many } = await takeTurns({
    gitFew: contender('bare git', floor, FEW),
    few: contender('exec run', execRun(), FEW),
    gitMany: contender('bare git', floor, MANY),
    many: contender('exec run', execRun(), MANY),
  });
  // Git's growth is taken off, and not divided out, which would forgive the runner's own part growing as fast.
  const gitGrowth = gitMany.cpuSeconds / MANY - gitFew.cpuSeconds / FEW;
  return {
    rows: [perTask(gitFew, FEW), perTask(few, FEW), perTask(gitMany, MANY), perTask(many, MANY)],
    targets: [
      {
        name: `CPU a task at ${MANY}, less bare git's growth, as a multiple of that at ${FEW}`,
        figure: (many.cpuSeconds / MANY - gitGrowth) / (few.cpuSeconds / FEW),
        atMost: 1.5,
      },
    ],
  };
}
