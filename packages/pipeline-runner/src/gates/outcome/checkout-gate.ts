import { listPaths } from '@tasuki/repo-integration';
import { blockIf, PASS, type Gate } from '@tasuki/run-contracts';

/**
 * Holds work of which a part may sit, unchecked, in the user's checkout. A change there that cannot be traced to
 * the agent is most likely the user's, so it holds only a task that has no work in its own folder.
 */
export const checkoutGate: Gate = {
  id: 'checkout',
  readOnly: true,
  applies: ({ checkpoint }) => checkpoint().checkoutChanges !== undefined,
  async judge(change, { checkpoint, task, records }) {
    const { files = [], byAgent = [] } = checkpoint().checkoutChanges ?? {};
    // A task that had to change something has done so by now, though the target may have gained the same change.
    const mayHaveStrayed = task.changes === 'optional' && change.files.every((path) => records.roleOf(path));
    if (byAgent.length === 0 && !mayHaveStrayed) return PASS;
    return blockIf({
      cause: 'checkout',
      asks: 'approval',
      reason:
        byAgent.length > 0
          ? `the executor wrote into your checkout, where nothing checks it: ${listPaths(byAgent)}`
          : `the executor changed nothing in its own folder, while these changed in your checkout: ${listPaths(files)}`,
      hint: 'They are as it left them: keep them or undo them. Landing the task approves its own work without them.',
    });
  },
};
