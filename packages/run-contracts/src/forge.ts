export type ForgeKind = 'github' | 'gitea';
export type MergeMethod = 'squash' | 'merge' | 'rebase';

/** How pull requests are opened and followed, under `land: pr`. */
export interface ForgeSettings {
  /** Default: read from the remote's URL, or asked of its host. */
  kind?: ForgeKind;
  /** The forge's web address. Default: that of the remote. */
  url?: string;
  merge: MergeMethod | 'never';
  pollMs: number;
  /** The variables that hold tokens, which nothing else gets. A function, so that no copy of the settings has them. */
  secrets(): NodeJS.ProcessEnv;
}

/** A token is only ever sent to the kind of forge that it is named for. */
export const FORGE_TOKEN_VARIABLES: Readonly<Record<ForgeKind, readonly string[]>> = {
  github: ['GITHUB_TOKEN', 'GH_TOKEN'],
  gitea: ['GITEA_TOKEN', 'FORGEJO_TOKEN'],
};
