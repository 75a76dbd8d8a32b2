import type { Timing } from '@tasuki/run-options';
import type { Graph } from './graph.ts';

export function timeGraph({ sorted, dependants }: Graph): Map<string, Timing> {
  const timings = new Map<string, Timing>();
  let end = 0;
  for (const { id, needs, duration, earliestStart = 0 } of sorted) {
    const es = needs.reduce((latest, need) => Math.max(latest, timings.get(need)?.ef ?? 0), earliestStart);
    timings.set(id, { es, ef: es + duration, ls: 0, lf: 0, slack: 0 });
    end = Math.max(end, es + duration);
  }
  for (const { id, duration } of sorted.toReversed()) {
    const timing = timings.get(id);
    if (!timing) continue;
    timing.lf = (dependants.get(id) ?? []).reduce(
      (earliest, next) => Math.min(earliest, timings.get(next.id)?.ls ?? end),
      end,
    );
    timing.ls = timing.lf - duration;
    timing.slack = timing.ls - timing.es;
  }
  return timings;
}
