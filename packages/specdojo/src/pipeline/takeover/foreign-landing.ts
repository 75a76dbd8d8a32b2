import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord } from '@tasuki/pipeline-runner';
import { lastMergeOf, type GitSite, type Merge } from '@tasuki/repo-integration';
import type { Checkpoint, StageRecord } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { withRepositories, worktreesOf } from '@tasuki/run-state-machine';

/** How all of SpecDojo's merges begin. */
const SUBJECT = 'exec(';

/**
 * The merge that brought this result, unless a later run has begun. SpecDojo cleans up and writes its
 * `complete` event only after merging, so git alone may know that the work has landed.
 */
export function findForeignMerge(checkout: GitSite, blank: Checkpoint, result: string): Merge | undefined {
  const project = worktreesOf(blank)?.project;
  const { head } = splitFrontMatter(readRecord(join(checkout.cwd, result)) ?? '');
  if (!project || !/^ *status: *["']?complete\b/m.test(head)) return undefined;
  const merge = lastMergeOf(checkout, { ...project, file: result, subject: SUBJECT });
  return (merge?.mergedTip ?? !existsSync(project.worktree)) ? merge : undefined;
}

/** All that is left of it is to clean up. */
export function asMerged(run: Checkpoint, { commit, mergedAt }: Merge): Checkpoint {
  const { stages } = run;
  const project = worktreesOf(run)?.project.name;
  const ended = (stage: StageRecord): StageRecord => ({ ...stage, status: 'succeeded' });
  return {
    // The extra repositories were merged before the project, whether or not a record names their commits.
    ...withRepositories(run, ({ name, merge }) =>
      merge.status === 'merged'
        ? {}
        : { merge: { status: 'merged', commit: name === project ? commit : '', mergedAt } },
    ),
    stages: {
      prepare: ended(stages.prepare),
      executor: ended(stages.executor),
      parent_validation: ended(stages.parent_validation),
      integrate: ended(stages.integrate),
      cleanup: stages.cleanup,
    },
    evidence: run.evidence ?? { finalMessage: '', validations: [], targetCoverage: [] },
  };
}
