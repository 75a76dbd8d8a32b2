import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lastMergeOf, type Merge } from '@tasuki/repo-integration';
import type { Checkpoint, StageRecord } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/internal';
import type { PipelineContext } from '../task-run.ts';
import { readRecord } from './record-file.ts';

/** How all of SpecDojo's merges begin. */
const SUBJECT = 'exec(';

/**
 * The merge that brought this result, unless a later run has begun. SpecDojo cleans up and writes its
 * `complete` event only after merging, so git alone may know that the work has landed.
 */
export function findForeignMerge(
  { checkout }: PipelineContext,
  { repositories }: Checkpoint,
  result: string,
): Merge | undefined {
  const home = repositories.at(-1);
  const { head } = splitFrontMatter(readRecord(join(checkout.cwd, result)) ?? '');
  if (!home || !/^ *status: *["']?complete\b/m.test(head)) return undefined;
  const merge = lastMergeOf(checkout, { ...home, file: result, subject: SUBJECT });
  return (merge?.mergedTip ?? !existsSync(home.worktree)) ? merge : undefined;
}

/** All that is left of it is to clean up. */
export function asMerged(run: Checkpoint, { commit, mergedAt }: Merge): Checkpoint {
  const { stages, repositories } = run;
  const ended = (stage: StageRecord): StageRecord => ({ ...stage, status: 'succeeded' });
  return {
    ...run,
    stages: {
      prepare: ended(stages.prepare),
      executor: ended(stages.executor),
      parent_validation: ended(stages.parent_validation),
      integrate: ended(stages.integrate),
      cleanup: stages.cleanup,
    },
    evidence: run.evidence ?? { finalMessage: '', validations: [], targetCoverage: [] },
    // The products were merged before the project, whether or not a record names their commits.
    repositories: repositories.map((progress) =>
      progress.merge.status === 'merged'
        ? progress
        : {
            ...progress,
            merge: { status: 'merged', commit: progress === repositories.at(-1) ? commit : '', mergedAt },
          },
    ),
  };
}
