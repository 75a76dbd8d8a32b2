import type { Pool } from '@tasuki/run-options';
import { describeOwner } from '@tasuki/run-system';

const NAMES: Record<Pool['kind'], string> = {
  run: 'exec run',
  join: 'exec run (--join)',
  lifecycle: 'register lifecycle',
  provider: 'provider',
  checks: 'checks',
};

/** The register's pools are left out while they are empty. */
export function describePools(all: readonly Pool[], json: boolean | undefined): string {
  const pools = all
    .filter(({ kind, holders }) => holders.length > 0 || (kind !== 'join' && kind !== 'lifecycle'))
    .map((pool) => ({
      name: [NAMES[pool.kind], pool.provider ?? []].flat().join(' '),
      limit: pool.limit,
      holders: pool.holders.map(({ owner }) => owner),
    }));
  const lines = pools.flatMap(({ name, limit, holders }) => [
    `${name}: ${holders.length}/${limit ?? 'no limit'}`,
    ...holders.map((owner) => `  ${describeOwner(owner)}${owner.label ? ` for ${owner.label}` : ''}`),
  ]);
  return json ? JSON.stringify({ pools }) : lines.join('\n');
}
