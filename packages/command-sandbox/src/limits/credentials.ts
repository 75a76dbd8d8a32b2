import { join } from 'node:path';
import { isInside } from '@tasuki/run-system';
import { placeOf, type User } from './user.ts';

const IN_HOME = [
  '.ssh .gnupg .netrc .git-credentials .password-store .pgpass .my.cnf .vault-token .local/share/keyrings Library/Keychains',
  '.aws .azure .kube .oci .docker/config.json .terraform.d/credentials.tfrc.json',
  '.pypirc .gem/credentials .cache/huggingface/token',
  '.claude .claude.json .codex .gemini .copilot .local/share/opencode/auth.json',
  '.bash_history .zsh_history .bashrc .bash_profile .profile .zshrc .zshenv .zprofile .env',
  '.mozilla',
].flatMap((line) => line.split(' '));
const IN_CONFIG =
  'gh hub glab-cli tea git/credentials gcloud op anthropic github-copilot temporalio fish google-chrome chromium'.split(
    ' ',
  );
const NAMED_BY =
  'GNUPGHOME NETRC GH_CONFIG_DIR CLAUDE_CONFIG_DIR CODEX_HOME KUBECONFIG AWS_SHARED_CREDENTIALS_FILE AWS_WEB_IDENTITY_TOKEN_FILE GOOGLE_APPLICATION_CREDENTIALS'.split(
    ' ',
  );
/** A shell's start-up files are among them, since that is where people export their keys. */
export function credentialPaths(user: User, ownFolders: readonly string[]): string[] {
  const { env, home, checkout } = user;
  const [config, cargo] = [
    placeOf(user, 'XDG_CONFIG_HOME', '.config'),
    placeOf(user, 'CARGO_HOME', '.cargo'),
  ];
  const worksInCheckout = ownFolders.some((folder) => isInside(checkout, folder));
  return [
    ...IN_HOME.map((name) => join(home, name)),
    ...IN_CONFIG.map((name) => join(config, name)),
    ...NAMED_BY.flatMap((name) => env[name] || []),
    ...['credentials', 'credentials.toml'].map((name) => join(cargo, name)),
    // What a task is meant to have of these, `worktree.copy` gives it.
    ...(worksInCheckout ? [] : ['.env', '.env.local', '.envrc'].map((name) => join(checkout, name))),
    '/run/secrets',
  ];
}
