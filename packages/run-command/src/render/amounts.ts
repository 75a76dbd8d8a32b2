import type { Usage } from '@tasuki/run-contracts';

export function describeCost({ costUsd, unpricedTokens }: Usage): string {
  if (costUsd === null) return 'unknown';
  return `$${costUsd.toFixed(costUsd > 0 && costUsd < 0.1 ? 4 : 2)}${unpricedTokens ? '+' : ''}`;
}

export function describeDuration(ms: number): string {
  if (ms < 59_950) return `${(Math.max(ms, 0) / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m${seconds % 60}s` : `${Math.floor(minutes / 60)}h${minutes % 60}m`;
}

/** In its largest whole unit, as 40s, 12m, 3h or 9d. */
export function describeAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return `${Math.floor(Math.max(ms, 0) / 1000)}s`;
  if (minutes < 60) return `${minutes}m`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}

/** As 2026-01-31 17:05, in the user's zone. */
export function localTime(time: string | number): string {
  return new Date(time).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
}

/** As 4:07 or 1:04:07, which keeps its width as it counts. */
export function describeClock(ms: number): string {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const sixtieths = (count: number): string => String(count % 60).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${sixtieths(minutes)}` : minutes}:${sixtieths(seconds)}`;
}

/** Input and output together, as 950, 12.3k or 4.1M. */
export function describeTokens({ inputTokens, outputTokens }: Usage): string {
  const tokens = inputTokens + outputTokens;
  if (tokens < 1_000) return String(tokens);
  return tokens < 999_950 ? `${(tokens / 1e3).toFixed(1)}k` : `${(tokens / 1e6).toFixed(1)}M`;
}
