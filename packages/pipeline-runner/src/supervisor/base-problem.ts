import type { Problem } from '@tasuki/run-contracts';
import type { Pipeline } from '../pipeline-types.ts';

/** Says so if the target fails its checks before any agent has been paid. `advice` ends the hint. */
export async function findBaseProblem(
  pipeline: Pipeline,
  advice: string,
  signal?: AbortSignal,
): Promise<Problem | undefined> {
  const base = await pipeline.checkBase(signal);
  if (base.passed || signal?.aborted) return undefined;
  const log = base.logPath === undefined ? '' : `The output is in ${base.logPath}. `;
  return {
    message: `${pipeline.target} fails before any task has touched it: ${base.reason}`,
    hint: log + [advice, base.hint].filter(Boolean).join(' '),
  };
}
