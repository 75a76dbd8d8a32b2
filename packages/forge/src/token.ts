import { FORGE_TOKEN_VARIABLES, type ForgeKind } from '@tasuki/run-contracts';
import { localCommands, runCommand, succeeded } from '@tasuki/run-system';
import type { ForgeAddress } from './address.ts';

const GH_TIMEOUT_MS = 15_000;

export interface Token {
  value: string;
  /** A variable's name, or the command that gave it. */
  source: string;
}

export async function findToken(
  { kind, site }: Required<ForgeAddress>,
  env: NodeJS.ProcessEnv,
): Promise<Token | undefined> {
  for (const source of FORGE_TOKEN_VARIABLES[kind]) {
    const value = env[source]?.trim();
    if (value) return { value, source };
  }
  return kind === 'github' ? askGh(new URL(site).host, env) : undefined;
}

export function howToGiveToken(kind: ForgeKind): string {
  const set = `Set ${FORGE_TOKEN_VARIABLES[kind].join(' or ')}`;
  return kind === 'github'
    ? `${set} to a token that may write contents, pull requests and issues, and read actions, checks and statuses, or run "gh auth login".`
    : `${set} to a token with the scopes write:repository and write:issue, of an account that may write.`;
}

async function askGh(host: string, env: NodeJS.ProcessEnv): Promise<Token | undefined> {
  let output = '';
  const end = await runCommand(localCommands, {
    purpose: 'script',
    argv: ['gh', 'auth', 'token', '--hostname', host],
    cwd: '/',
    env,
    timeoutMs: GH_TIMEOUT_MS,
    onOutput: (text, stream) => {
      if (stream === 'stdout') output += text;
    },
  });
  return succeeded(end) && output.trim() ? { value: output.trim(), source: '"gh auth token"' } : undefined;
}
