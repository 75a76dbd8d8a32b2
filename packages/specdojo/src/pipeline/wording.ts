import type { ResultWording, Wording } from '@tasuki/run-contracts';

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

/** A result that still holds one of these has not been filled in. */
export const PLACEHOLDERS: readonly string[] = [
  '_TODO_: 実施した内容',
  '_TODO_: 変更したファイル',
  'verdict: _TODO_',
  'recommendation: _TODO_',
];

export const RESULT_WORDING: ResultWording = {
  edit: { summary: '実施内容', files: '変更ファイル', handOff: '申し送り', approach: '実践の型の活用' },
  review: {
    grade: '評価結果の確認',
    rationale: '判断根拠',
    improvements: '未充足事項・改善指示',
    approach: 'approach に応じた確認',
    decision: 'decision',
  },
  refusal: '保護機構による block の申し送り',
  none: 'なし',
};
