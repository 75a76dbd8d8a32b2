import { closest, distance } from 'fastest-levenshtein';

const MOST_NAMES_LISTED = 20;

/** The next step after an unknown name: the likely one, or else the known ones. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const typed = name.toLowerCase().slice(0, 200);
  const best = closest(typed, lowered);
  if (distance(typed, best) <= Math.max(Math.min(2, typed.length - 1), typed.length / 4)) {
    return `Did you mean "${known[lowered.indexOf(best)]}"?`;
  }
  const more = known.length > MOST_NAMES_LISTED ? ', …' : '.';
  return `Use one of: ${known.slice(0, MOST_NAMES_LISTED).join(', ')}${more}`;
}
