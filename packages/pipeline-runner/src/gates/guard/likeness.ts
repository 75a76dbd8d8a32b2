export function wordsOf(text: string = ''): Set<string> {
  return new Set(text.match(/\w+/g));
}

/** The share of their words that two texts have in common, from 0 to 1. */
export function likeness(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return (2 * shared) / (one.size + other.size);
}
