import { readFileSync } from 'node:fs';
import { takeTurns, type Benchmark, type Contender } from './benchmark.ts';
import { makeProject, native, type ProjectKind, type SampleProject } from './task-projects.ts';
import { bareGit, execRun, perTask, type Lander } from './task-runs.ts';

const FILES = Number(process.env.TASUKI_BENCH_FILES ?? 20_000);
const TASKS = 20;
const PARALLEL = 4;
const FILES_IN_A_FOLDER = 50;

/** Unpacks a quarter as many files as the repository has, as a package manager would. It notes where it has run, beside the home, which the sandbox closes. */
const SET_UP = `pwd >>"$HOME.set-ups"
mkdir deps
git archive HEAD packages/p0 | tar -x -C deps
`;

export const largeRepository: Benchmark = {
  name: 'large-repository',
  description: `${TASKS} tasks with set-up and a check, in a repository of ${FILES} files`,
  async run(folder) {
    const kind = large();
    const last = new Map<Lander, SampleProject>();
    const contender = (name: string, land: Lander): Contender => ({
      name,
      rounds: 1,
      run: () => {
        const project = makeProject(kind, TASKS, folder);
        last.set(land, project);
        return land(project);
      },
    });
    const landers = {
      floor: bareGit(`sh set-up.sh\n${kind.work}\ntest -d deps`),
      warm: execRun('--parallel', `${PARALLEL}`),
    };
    const rows = await takeTurns({
      floor: contender('bare git, a new worktree for each', landers.floor),
      warm: contender('exec run, worktree.inputs', landers.warm),
    });
    const counts = (key: keyof typeof landers): { 'set-ups for agents': number; 'for checks': number } => {
      const home = last.get(landers[key])?.env.HOME ?? '';
      const places = readFileSync(`${home}.set-ups`, 'utf8').trim().split('\n');
      const forChecks = places.filter((place) => place.includes('/check-')).length;
      return { 'set-ups for agents': places.length - forChecks, 'for checks': forChecks };
    };
    return {
      rows: (['floor', 'warm'] as const).map((key) => perTask({ ...rows[key], more: counts(key) }, TASKS)),
      targets: [
        { name: 'Set-ups for agents', figure: counts('warm')['set-ups for agents'], atMost: PARALLEL },
        { name: 'Set-ups for checks', figure: counts('warm')['for checks'], atMost: PARALLEL },
        {
          name: "CPU, as a multiple of bare git's",
          figure: rows.warm.cpuSeconds / rows.floor.cpuSeconds,
          atMost: 1,
        },
      ],
    };
  },
};

function large(): ProjectKind {
  const kind = native(
    `checks: { test: test -d deps }\nworktree:\n  setup: sh set-up.sh\n  inputs: [set-up.sh]\n`,
  );
  const sources = Array.from({ length: FILES }, (_, n) => [
    `packages/p${n % 4}/d${Math.floor(n / 4 / FILES_IN_A_FOLDER)}/f${n}.js`,
    `export const value = ${n};\n`.repeat(20),
  ]);
  return {
    ...kind,
    filesFor: (names) => ({
      ...kind.filesFor(names),
      ...Object.fromEntries(sources),
      '.gitignore': 'deps\n',
      'set-up.sh': SET_UP,
    }),
  };
}
