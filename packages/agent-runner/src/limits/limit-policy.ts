import type { LimitDetails, LimitKind, LimitPolicy, ProviderUnavailable } from '@tasuki/run-contracts';
import { readResetTime } from './limit-notices.ts';

const KINDS: readonly [LimitKind, RegExp][] = [
  ['quota_exhausted', /(weekly|monthly|usage) limit|quota (exhausted|exceeded)|premium request/i],
  ['session_limit', /session limit|5-hour limit/i],
  ['overloaded', /overloaded|over capacity/i],
  ['timeout', /timeout|timed out/i],
  ['oom', /out of memory|\boom\b/i],
];

/** The line that shows a limit by a project's own rules. Empty if only the exit code does. */
export function findLimitLine(
  { exitCodes, patterns, needsFailure }: NonNullable<LimitPolicy['detection']>,
  code: number,
  lines: readonly string[],
  matches: (line: string, pattern: string) => boolean = mentions,
): string | undefined {
  const line = lines.findLast((text) => patterns.some((pattern) => matches(text, pattern)));
  if (exitCodes.includes(code)) return line ?? '';
  return code !== 0 || !needsFailure ? line : undefined;
}

/** Adds the limit's kind, and the policy's cooldown if the agent named no reset. */
export function withLimitDetails(
  unavailable: ProviderUnavailable,
  { cooldownMs }: LimitPolicy,
  output: string,
): ProviderUnavailable & { limit: LimitDetails } {
  const kindIn = (text: string): LimitKind | undefined => KINDS.find(([, words]) => words.test(text))?.[0];
  // The rest of the output is the agent's work, which may speak of timeouts for reasons of its own.
  const kind = kindIn(unavailable.message) ?? 'rate_limit';
  const now = Date.now();
  const [told, cooldown] = [readResetTime(output, now), cooldownMs[kind]];
  const limit: LimitDetails = { kind, retryable: kind !== 'quota_exhausted' };
  if (told !== undefined && told >= now) {
    const resetSource = /\b(retry|try again)\b/i.test(output) ? 'retry_after' : 'provider_reset';
    return { ...unavailable, resetsAt: told, limit: { ...limit, resetSource } };
  }
  if (!cooldown) return { ...unavailable, resetsAt: undefined, limit };
  return { ...unavailable, resetsAt: now + cooldown, limit: { ...limit, resetSource: 'cooldown_policy' } };
}

/** A number counts only on its own, and not in `app.js:1429` or `app.js:429`. */
function mentions(line: string, pattern: string): boolean {
  if (/^\d+$/.test(pattern))
    return new RegExp(`(?<![\\w.]|\\.\\w+:|\\d:)${pattern}(?!\\w|\\.\\d)`).test(line);
  return contains(line, pattern);
}

export function contains(line: string, pattern: string): boolean {
  return line.toLowerCase().includes(pattern.toLowerCase());
}
