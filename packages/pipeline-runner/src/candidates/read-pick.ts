import { findJsonObjects } from '../gates/review/json-objects.ts';

const KEYS = ['pick', 'winner', 'choice', 'best', 'attempt', 'candidate'];
const NUMBER = String.raw`(?:(?:attempt|candidate)[ -]?)?#?(\d+)`;
const LINE = new RegExp(String.raw`^(?:I )?(?:(?:${KEYS.join('|')})\s*[:=]?\s*)?${NUMBER}\.?$`, 'i');

/** The one of `numbers` that an answer picks: in its last line that does, or in a JSON object. */
export function readPick(answer: string, numbers: readonly number[]): number | undefined {
  const inObjects = findJsonObjects(answer).flatMap(({ value }) => KEYS.map((key) => value?.[key]));
  const lines = answer.split('\n').map((line) => line.replace(/[*`]/g, '').trim());
  const picks = [...inObjects, ...lines].flatMap((said) =>
    typeof said === 'number' ? said : typeof said === 'string' ? Number(LINE.exec(said)?.[1]) : [],
  );
  return picks.findLast((pick) => numbers.includes(pick));
}
