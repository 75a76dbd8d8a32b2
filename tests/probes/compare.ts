import { isJsonObject, type JsonValue } from '@tasuki/run-contracts';
import type { Outcome } from './run-probe.ts';

/** Tasuki's value at each place where it differs, by a path such as `0.result.key`. */
export type Differences = Record<string, unknown>;

/** The recorded results have this in place of any long text. */
const ANY_TEXT = '<message>';

export function compare(claudeCode: Outcome[], tasuki: Outcome[]): Differences {
  const found = tasuki.flatMap(({ status, result, requests }, index) => {
    const theirs = claudeCode[index];
    const run = theirs.title ?? index;
    if (status !== theirs.status) return [[`${run}`, { status, result, requests: sorted(requests) }]];
    return [
      ...differing(`${run}.result`, theirs.result ?? null, result ?? null),
      ...differingItems(`${run}.requests`, theirs.requests, requests),
    ];
  });
  return Object.fromEntries(found);
}

function differing(path: string, theirs?: JsonValue, ours?: JsonValue): [string, unknown][] {
  if (theirs === ours || (theirs === ANY_TEXT && typeof ours === 'string')) return [];
  if (Array.isArray(theirs) && Array.isArray(ours)) {
    if (theirs.length !== ours.length) return differingItems(path, theirs, ours);
    return ours.flatMap((item, index) => differing(`${path}.${index}`, theirs[index], item));
  }
  if (!isJsonObject(theirs) || !isJsonObject(ours)) return [[path, ours]];
  if (Object.keys(theirs).toSorted().join() !== Object.keys(ours).toSorted().join()) return [[path, ours]];
  return Object.keys(ours).flatMap((key) => differing(`${path}.${key}`, theirs[key], ours[key]));
}

/** Compares without regard to order, which for requests is a matter of timing. */
function differingItems(path: string, theirs: unknown, ours: unknown): [string, unknown][] {
  if (!Array.isArray(theirs) || !Array.isArray(ours)) return theirs === ours ? [] : [[path, ours]];
  const [more, fewer] = [without(ours, theirs), without(theirs, ours)];
  return more.length + fewer.length === 0 ? [] : [[path, { more, fewer }]];
}

function without(items: unknown[], others: unknown[]): unknown[] {
  const left = items.map((item) => JSON.stringify(item));
  for (const other of others) {
    const index = left.indexOf(JSON.stringify(other));
    if (index >= 0) left.splice(index, 1);
  }
  return left.toSorted().map((item) => JSON.parse(item));
}

function sorted(requests: Outcome['requests']): Outcome['requests'] {
  return Array.isArray(requests) ? requests.toSorted() : requests;
}
