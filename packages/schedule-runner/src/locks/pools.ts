import { join } from 'node:path';
import { lifecyclePool, providerPool, type Pool, type Project } from '@tasuki/run-options';
import { lockOwner, slotOwners } from '@tasuki/run-system';
import { JOIN_POOL, PRIMARY_LOCK } from './run-lock.ts';

export interface PoolLimits {
  locksDir: string;
  runs: number;
  providers: ReadonlyMap<string, number>;
  checks: number | undefined;
}

export function listPools({ schedule, runs, agentSelector, pipeline }: Project): Pool[] {
  return poolsAt({
    locksDir: schedule.locksDir,
    runs: runs.maxConcurrent,
    providers: agentSelector.providerLimits,
    checks: pipeline.checkConcurrency,
  });
}

export function poolsAt({ locksDir, runs, providers, checks }: PoolLimits): Pool[] {
  const holdersOf = (name: string): Pool['holders'] => slotOwners(join(locksDir, name));
  const owner = lockOwner(join(locksDir, PRIMARY_LOCK));
  return [
    { kind: 'run', limit: 1, holders: owner ? [{ owner }] : [] },
    { kind: 'join', limit: runs - 1, holders: holdersOf(JOIN_POOL) },
    { kind: 'lifecycle', limit: 1, holders: slotOwners(lifecyclePool(locksDir)) },
    ...[...providers]
      .toSorted(([a], [b]) => a.localeCompare(b, 'en'))
      .map(([provider, limit]): Pool => ({
        kind: 'provider',
        provider,
        limit,
        holders: slotOwners(providerPool(locksDir, provider)),
      })),
    { kind: 'checks', limit: checks ?? null, holders: ['checks', 'parent-validation'].flatMap(holdersOf) },
  ];
}
