import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

/** 128 bits of SHA-256. The order of an object's keys makes no difference. */
export function digest(value: string | object): string {
  return hash('sha256', typeof value === 'string' ? value : (stringify(value) ?? '')).slice(0, 32);
}
