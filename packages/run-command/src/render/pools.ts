import { describeOwner } from '@tasuki/run-system';
import type { Pool } from '@tasuki/schedule-runner';

const NAMES: Record<Pool['kind'], string> = {
  run: 'exec run',
  join: 'exec run (--join)',
  lifecycle: 'register lifecycle',
  provider: 'provider',
  checks: 'checks',
};

const SPECDOJO_NAMES = { ...NAMES, run: 'exec run (primary)', checks: 'parent validations' };

/** The register's pools are left out while they are empty. */
export function describePools(all: readonly Pool[], json: boolean | undefined): string {
  const pools = all
    .filter(({ kind, holders }) => holders.length > 0 || (kind !== 'join' && kind !== 'lifecycle'))
    .map((pool) => ({
      name: nameOf(pool, NAMES),
      limit: pool.limit,
      holders: pool.holders.map(({ owner }) => owner),
    }));
  const lines = pools.flatMap(({ name, limit, holders }) => [
    `${name}: ${holders.length}/${limit ?? 'no limit'}`,
    ...holders.map((owner) => `  ${describeOwner(owner)}${owner.label ? ` for ${owner.label}` : ''}`),
  ]);
  return json ? JSON.stringify({ pools }) : lines.join('\n');
}

export function describeSpecDojoPools(pools: readonly Pool[], hasChecks: boolean): string {
  const joiners = pools.find(({ kind }) => kind === 'join')?.limit ?? 0;
  const lines = pools
    .filter(({ kind }) => kind !== 'checks' || hasChecks)
    .flatMap((pool) => [
      `${nameOf(pool, SPECDOJO_NAMES)}: ${pool.holders.length}/${pool.limit}`,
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

function nameOf({ kind, provider }: Pool, names: Record<Pool['kind'], string>): string {
  return provider === undefined ? names[kind] : `${names[kind]} ${provider}`;
}
