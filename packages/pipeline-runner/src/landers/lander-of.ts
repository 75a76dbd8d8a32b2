import { TasukiError } from '@tasuki/run-contracts';
import type { PipelineContext } from '../pipeline-context.ts';
import { branchLander } from './branch/branch-lander.ts';
import type { BuiltInLander } from './built-in-lander.ts';
import { mergeLander } from './merge/merge-lander.ts';
import { pullRequestLander } from './pull-request/pull-request-lander.ts';

export const LANDERS: readonly BuiltInLander[] = [mergeLander, branchLander, pullRequestLander];

export function landerOf({ extensions }: Pick<PipelineContext, 'extensions'>, id: string): BuiltInLander {
  const landers: BuiltInLander[] = [...(extensions.landers ?? []), ...LANDERS];
  const lander = landers.find((candidate) => candidate.id === id);
  if (lander) return lander;
  throw new TasukiError('invalid_config', `there is no lander "${id}"`, {
    hint: `Set land to one of ${landers.map((known) => known.id).join(', ')}.`,
  });
}
