import { placementOf, TasukiError } from '@tasuki/run-contracts';
import type { WorkflowOptions } from '../options.ts';
import type { Plan } from './plan.ts';

/** Gives the plan's project the workers that its settings ask for, if any, for as long as `work` takes. */
export async function withWorkers<T>(
  plan: Plan,
  { connect }: WorkflowOptions,
  work: (plan: Plan) => Promise<T>,
): Promise<T> {
  const placement = placementOf(plan.settings);
  if (!placement) return work({ ...plan, notices: [...plan.notices, ...noticeOfOpenCalls(plan)] });
  if (!connect) {
    throw new TasukiError('invalid_input', 'the run is on workers, and has no way to reach them', {
      hint: 'Give the option `connect`, or `on: "local"`.',
    });
  }
  const workers = await connect(placement, plan.project);
  try {
    return await work({ ...plan, project: { ...plan.project, workers } });
  } finally {
    await workers.close();
  }
}

function noticeOfOpenCalls({ history }: Plan): string[] {
  const open = [...history.launches.values()].filter((launch) => launch.open).length;
  return open === 0 ? [] : [`workers still have ${open} of the run’s calls, which run again here`];
}
