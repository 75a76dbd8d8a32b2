import type { Cost } from './measure.ts';

export interface Row extends Cost {
  name: string;
}

export interface Benchmark {
  /** `npm run bench -- NAME` runs this one alone. */
  name: string;
  description: string;
  /** Works in an empty folder, which is removed afterwards. The first row is the baseline of the ratios. */
  run(folder: string): Promise<[Row, ...Row[]]>;
}

/** The median of each figure. */
export function medianRow(name: string, costs: Cost[]): Row {
  const median = (figure: keyof Cost): number =>
    costs.map((cost) => cost[figure]).toSorted((a, b) => a - b)[Math.floor(costs.length / 2)] ?? NaN;
  return {
    name,
    wallSeconds: median('wallSeconds'),
    cpuSeconds: median('cpuSeconds'),
    peakMegabytes: median('peakMegabytes'),
  };
}
