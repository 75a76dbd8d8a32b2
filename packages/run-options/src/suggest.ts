import { likelyName } from '@tasuki/run-system';

const MOST_NAMES_LISTED = 20;

/** The next step after an unknown name: the likely one, or else the known ones. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const likely = likelyName(name, known);
  if (likely !== undefined) return `Did you mean "${likely}"?`;
  const more = known.length > MOST_NAMES_LISTED ? ', …' : '.';
  return `Use one of: ${known.slice(0, MOST_NAMES_LISTED).join(', ')}${more}`;
}
