import type { Wording } from '@tasuki/run-contracts';

const gitState = (fields: string): string =>
  `agent-git-state-write: Git state changes detected; fields=${fields}; only the runner and people may commit or change git's settings`;

export const REASONS: Wording = {
  tagPrefix: 'specdojo',
  protectedFiles: (paths) =>
    `agent-config-write: protected configuration changes detected; paths=${paths.join(', ')}; a person must make this change`,
  movedHead: (repository) => gitState(repository ? `${repository}:HEAD` : 'HEAD'),
  changedSettings: (names) => {
    const fields = new Set(names.map((name) => `${/^[a-z0-9-]+:/.exec(name)?.[0] ?? ''}local-config`));
    return `${gitState([...fields].join(', '))} (${names.join(', ')})`;
  },
  failedChecks: (checks) => `parent validation failed: ${checks.map(({ id }) => id).join(', ')}`,
  failedValidations: (commands) => `executor validation failed or not run: ${commands.join(', ')}`,
  failedAgent: ({ message, lastWords }) =>
    lastWords === undefined
      ? message
      : ['agent exited with non-zero code', lastWords].filter(Boolean).join(': '),
};
