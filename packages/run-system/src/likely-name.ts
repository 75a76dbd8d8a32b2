import { closest, distance } from 'fastest-levenshtein';

/** The known name that `name` is a slip for, if there is one. */
export function likelyName(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const folded = known.map(fold);
  const typed = fold(name);
  const best = closest(typed, folded);
  const isNear = distance(typed, best) <= Math.max(Math.min(2, typed.length - 1), typed.length / 4);
  return isNear ? known[folded.indexOf(best)] : undefined;
}

/** Without case or full-width forms, and short enough to compare quickly. */
function fold(name: string): string {
  return name.slice(0, 200).normalize('NFKC').toLowerCase();
}
