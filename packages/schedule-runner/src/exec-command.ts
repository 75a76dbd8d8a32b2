import { shellWord } from '@tasuki/run-system';

/** A `tasuki exec` command in quotes, for a message. An id in it stays one word. */
export function execCommand(...words: string[]): string {
  return `"tasuki exec ${words.map(shellWord).join(' ')}"`;
}
