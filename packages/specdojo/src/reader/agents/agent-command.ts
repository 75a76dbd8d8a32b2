import type { AgentSpec, LimitPolicy } from '@tasuki/run-contracts';
import type { ExecDefaults } from '../exec-defaults.ts';
import { invalid } from '../files.ts';
import type { Member } from './roster.ts';

/** A roster cannot set one, so it ends only an agent that has plainly hung. */
const DEADLINE_MS = 6 * 3_600_000;
const NICKNAME = /^[a-z0-9][a-z0-9_-]{0,62}$/;

/** `undefined` for a member that has no command. Throws if its template cannot be expanded. */
export function agentSpecOf(member: Member, defaults: ExecDefaults): AgentSpec | undefined {
  const command = commandOf(member, defaults);
  if (command === undefined) return undefined;
  const { nickname: name, provider } = member;
  const concurrency = defaults.providers?.[provider ?? '']?.max_concurrency;
  return {
    name,
    backend: 'command',
    command,
    provider,
    concurrency,
    timeoutMs: DEADLINE_MS,
    limits: limitPolicyOf(provider, defaults),
  };
}

/** A provider's own block replaces the global one whole. */
function limitPolicyOf(provider: string | undefined, defaults: ExecDefaults): LimitPolicy {
  const own = defaults.providers?.[provider ?? ''];
  const detection = own?.rate_limit_detection ?? defaults.rate_limit_detection;
  const policy = own?.rate_limit_policy ?? defaults.rate_limit_policy;
  const retry = policy?.on_critical?.retry;
  const cooldowns = Object.entries(policy?.cooldown_seconds ?? {});
  return {
    detection: detection && {
      exitCodes: detection.exit_codes ?? [],
      patterns: detection.stderr_patterns ?? [],
      needsFailure: detection.stderr_requires_nonzero_exit ?? true,
    },
    cooldownMs: Object.fromEntries(cooldowns.map(([kind, seconds]) => [kind, seconds * 1000])),
    retry: retry && {
      passes: retry.max_attempts,
      firstWaitMs: retry.initial_wait_seconds * 1000,
      multiplier: retry.backoff_multiplier,
      longestWaitMs: retry.max_wait_seconds * 1000,
    },
  };
}

export function hasCommand(member: Member, defaults: ExecDefaults): boolean {
  return Boolean(member.command?.trim() || templateOf(member, defaults));
}

/** The member's own command, or else its provider's template, expanded. */
function commandOf(member: Member, defaults: ExecDefaults): string | undefined {
  if (member.command?.trim()) return member.command;
  const template = templateOf(member, defaults);
  if (!template) return undefined;
  const { nickname, provider, mode = '-', proficiency = '-' } = member;
  const values = parametersOf(member, defaults);
  // `${name}` belongs to the shell, unless a parameter has that name.
  return template.replace(/(\$?){([a-z][a-z0-9_]*)}/g, (written, dollar: string, name: string) => {
    const value = values.get(name);
    if (value !== undefined) return dollar + value;
    if (dollar) return written;
    return invalid(
      `Cannot resolve {${name}} in providers.${provider}.command_template for member ${nickname} (mode: ${mode}, proficiency: ${proficiency})`,
    );
  });
}

function templateOf({ provider = '' }: Member, defaults: ExecDefaults): string | undefined {
  return defaults.providers?.[provider]?.command_template?.trim();
}

function parametersOf(member: Member, defaults: ExecDefaults): Map<string, string | undefined> {
  const { nickname, provider = '', mode, proficiency } = member;
  // Values go into a shell command unquoted.
  if (!NICKNAME.test(nickname)) invalid(`Invalid nickname "${nickname}": it must match ${NICKNAME.source}`);
  const params = defaults.providers?.[provider]?.command_params;
  const own = {
    ...params?.by_mode?.[mode ?? ''],
    ...params?.by_proficiency?.[proficiency ?? ''],
    ...params?.by_nickname?.[nickname],
  };
  const builtIn = { nickname, mode, proficiency };
  const redefined = Object.keys(builtIn).find((name) => name in own);
  if (redefined)
    invalid(`providers.${provider}.command_params must not redefine built-in variable {${redefined}}`);
  return new Map(Object.entries({ ...own, ...builtIn }));
}
