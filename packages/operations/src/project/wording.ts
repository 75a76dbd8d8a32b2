import { shellWord } from '@tasuki/run-system';
import type { WordingOptions } from './options.ts';

export interface Wording {
  path: (path: string) => string;
  /** A `tasuki` command that can be pasted into a shell. */
  command: (...words: string[]) => string;
}

export function wordingOf({ showPath = (path) => path, invocation = ['tasuki'] }: WordingOptions): Wording {
  return { path: showPath, command: (...words) => [...invocation, ...words].map(shellWord).join(' ') };
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
