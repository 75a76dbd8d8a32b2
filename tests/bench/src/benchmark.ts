import type { Cost } from './measure.ts';

export interface Benchmark {
  /** `npm run bench -- NAME` runs this one alone. */
  name: string;
  description: string;
  /** Works in an empty folder, which is removed afterwards. */
  run(folder: string): Promise<Findings>;
}

export interface Findings {
  rows: Row[];
  targets: Target[];
}

export interface Row extends Cost {
  name: string;
  rounds: number;
  /** Further columns, by their headings. */
  more?: Record<string, number>;
}

/** `name` says what the figure is, such as "CPU, as a multiple of the bare SDK's". */
export type Target = { name: string; figure: number } & ({ atMost: number } | { atLeast: number });

export interface Contender {
  name: string;
  rounds: number;
  /** Rejects unless all the work was done. */
  run(): Promise<Cost>;
}

/** Gives each contender's medians. They take turns, so that a change in the machine's load falls on all alike. */
export async function takeTurns<Key extends string>(
  contenders: Record<Key, Contender>,
): Promise<Record<Key, Row>> {
  const entries = Object.entries<Contender>(contenders).map(([key, contender]) => ({
    key,
    contender,
    costs: [] as Cost[],
  }));
  const rounds = Math.max(...entries.map(({ contender }) => contender.rounds));
  for (let round = 0; round < rounds; round++) {
    for (const { contender, costs } of entries) {
      if (round < contender.rounds) costs.push(await contender.run());
    }
  }
  const rows = entries.map(({ key, contender, costs }) => [key, medianRow(contender.name, costs)]);
  return Object.fromEntries(rows) as Record<Key, Row>;
}

function medianRow(name: string, costs: Cost[]): Row {
  const median = (figure: keyof Cost): number =>
    costs.map((cost) => cost[figure]).toSorted((a, b) => a - b)[Math.floor(costs.length / 2)] ?? NaN;
  return {
    name,
    rounds: costs.length,
    wallSeconds: median('wallSeconds'),
    cpuSeconds: median('cpuSeconds'),
    peakMegabytes: median('peakMegabytes'),
  };
}
