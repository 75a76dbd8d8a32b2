import type { Pool } from '@tasuki/run-options';

const NAMES: Record<Pool['kind'], string> = {
  run: 'exec run (primary)',
  join: 'exec run (--join)',
  lifecycle: 'register lifecycle',
  provider: 'provider',
  checks: 'parent validations',
};

export function describePools(pools: readonly Pool[], hasChecks: boolean): string {
  const joiners = pools.find(({ kind }) => kind === 'join')?.limit ?? 0;
  const lines = pools
    .filter(({ kind }) => kind !== 'checks' || hasChecks)
    .flatMap((pool) => [
      `${[NAMES[pool.kind], pool.provider ?? []].flat().join(' ')}: ${pool.holders.length}/${pool.limit}`,
      ...pool.holders.map(describeHolder),
    ]);
  return [`max concurrent runs: ${joiners + 1}`, ...lines].join('\n');
}

function describeHolder({ slot, owner }: Pool['holders'][number]): string {
  const { actor, label, pid, acquired_at_utc, shareable } = owner;
  const since = `pid ${pid}, since ${acquired_at_utc}`;
  return slot === undefined
    ? `  ${actor} (${since}, ${shareable ? 'joinable' : 'exclusive'})`
    : `  ${slot}: ${actor}${label ? ` ${label}` : ''} (${since})`;
}
