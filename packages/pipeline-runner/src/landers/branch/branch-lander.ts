import { landedAs, type BuiltInLander } from '../built-in-lander.ts';

/** Leaves checked work on its branch, for a person to review. */
export const branchLander: BuiltInLander = {
  id: 'branch',
  merges: false,
  async advance(_change, _saved, attempt) {
    for (const branch of attempt.workspace.branches) if (!branch.hasLanded()) await branch.markChecked();
    return landedAs(attempt.checkpoint());
  },
};
