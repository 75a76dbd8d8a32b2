import { listPaths } from '@tasuki/repo-integration';
import type { Wording } from '@tasuki/run-contracts';

export const PLAIN_WORDING: Wording = {
  tagPrefix: 'tasuki',
  protectedFiles: (paths) => `protected files were changed: ${listPaths(paths)}`,
  movedHead: (repository) =>
    `the agent moved HEAD${repository ? ` in ${repository}` : ''}, and agents may not commit or switch branch in this project`,
  changedSettings: (names) =>
    `the repository's git settings changed while the agent ran: ${names.join(', ')}`,
  failedChecks: (checks) => checks.map(({ id, summary }) => `the check ${id} ${summary}`).join('; '),
  failedValidations: (commands) => `the agent reports that its work fails ${commands.join(', ')}`,
  failedAgent: ({ stage, message }) => `the ${stage} failed: ${message}`,
};

export const FIX_WORDING: Pick<Wording, 'failedChecks'> = {
  failedChecks: (fixes) => fixes.map(({ id, summary }) => `the fix ${id} ${summary}`).join('; '),
};
