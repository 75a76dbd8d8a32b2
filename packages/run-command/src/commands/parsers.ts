import type { Permission } from '@tasuki/run-contracts';
import { InvalidArgumentError } from 'commander';

const PERMISSIONS: readonly Permission[] = ['edit', 'shell', 'web'];
const SCALES: Record<string, number> = { '': 1, k: 1e3, m: 1e6 };

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

export function tokenCount(text: string): number {
  const [, digits, scale = ''] = /^(\d{1,12}|\d{1,6}\.\d+(?=[km]))([km]?)$/.exec(text.toLowerCase()) ?? [];
  if (digits === undefined) throw new InvalidArgumentError('Give a number of tokens, such as 50000 or 500k.');
  return Math.round(Number(digits) * (SCALES[scale] ?? 1));
}

export function dollars(text: string): number {
  if (/^\$?(\d{1,9}(\.\d*)?|\.\d+)$/.test(text)) return Number(text.replace('$', ''));
  throw new InvalidArgumentError('Give an amount in US dollars, such as 2.50.');
}

/** Takes a comma list, and adds up when the flag is repeated. */
export function permissions(text: string, earlier: Permission[] = []): Permission[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  return words.reduce((granted, word) => {
    const permission = PERMISSIONS.find((known) => known === word);
    if (!permission) throw new InvalidArgumentError(`Use any of ${PERMISSIONS.join(', ')}.`);
    return [...granted, permission];
  }, earlier);
}

/** Adds up when the flag is repeated. A comma inside a glob's braces does not separate. */
export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/,(?![^{]*})/).map((item) => item.trim())];
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function keyValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError('Write it as key=value.');
  return { ...earlier, [key]: value };
}
