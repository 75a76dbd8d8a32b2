import { watchGitState } from '@tasuki/repo-integration';
import { blockIf, PASS, type StepContext, type Verdict } from '@tasuki/run-contracts';
import { qualified } from './names.ts';
import type { WorkingTree } from './workspace.ts';

/**
 * The function that it gives says where HEAD has moved since, and which git settings the agent may have changed.
 * Where it has settings of its own, a change to the user's is most likely theirs, and only gets a notice.
 */
export async function watchRepositories(
  trees: readonly WorkingTree[],
  { notify, wording }: Pick<StepContext, 'notify' | 'wording'>,
): Promise<() => Promise<{ movedHeads: string[]; settings: string[] }>> {
  const watches = await Promise.all(
    trees.map(async ({ repository, repo, worktree }) => ({
      repository,
      changes: await watchGitState(repo, worktree),
    })),
  );
  return async () => {
    const seen = await Promise.all(
      watches.map(async ({ repository, changes }) => ({ repository, ...(await changes()) })),
    );
    const changed = (areShared: boolean): string[] =>
      seen
        .filter(({ sharesSettings }) => sharesSettings === areShared)
        .flatMap(({ repository, settings }) => settings.map((key) => qualified(repository, key)));
    if (changed(false).length > 0) notify(wording.changedSettings(changed(false)));
    return {
      movedHeads: seen.flatMap(({ repository, headMoved }) => (headMoved ? repository : [])),
      settings: changed(true),
    };
  };
}

/** It may have been the user or another task who changed them, so the work stands, and one warning is enough. */
export function warnOfGitSettings(context: StepContext): Verdict {
  const gitSettings = context.checkpoint().changedGitSettings;
  if (gitSettings.length === 0) return PASS;
  return blockIf({
    cause: 'protected',
    reason: context.wording.changedSettings(gitSettings),
    hint: 'Look at them with `git config --local --list`, and undo what you did not want. Then resume: the agent does not run again.',
    gitSettings,
  });
}
