import { isJsonObject, type JsonValue, type ReviewFinding } from '@tasuki/run-contracts';

/** `blocking` is absent where the reviewer has not said. */
export type StatedFinding = Omit<ReviewFinding, 'blocking'> & { blocking?: boolean };

const SEVERE = 'blocking|blockers?|critical|major|high|error|must[ -]fix';
const MILD = 'non[ -]?blocking|notes?|nits?|minor|low|medium|info|suggestions?|warning|optional';
/** As in `blocking:`, `[minor]`, `Blocking findings:` and `BLOCKING src/a.ts:3`. */
const LABEL = new RegExp(
  `^[[(]?(?:(${SEVERE})|${MILD})(?: (?:finding|issue)s?)?(?:[\\])]:?|\\s*:|\\s+[-–—]|$|(?=\\s+\\S+:\\d))\\s*`,
  'i',
);
/** A path with a line, or without one if it looks like a file's. */
const PLACE =
  /^`?(?:([^\s:`][^:`]{0,300}?):(\d+)(?:[-:]\d+)?`?(?::|\s+[-–—]|(?=\s|$))|([^\s:`]*[./]\w+)`?:(?=\s))\s*/;
const NOTHING = /^(none|no|nothing|n\/a|0|false|\[\])(\s+(found|issues|findings))*\.?$/i;

/** A label that stands alone, as a heading does, is a finding without a text. */
export function readFindingLine(line: string): StatedFinding | undefined {
  const before = LABEL.exec(line);
  let rest = line.slice(before?.[0].length ?? 0);
  let place = PLACE.exec(rest);
  // Without a label, only a name without spaces tells a finding from a sentence.
  if (!before && /\s/.test(place?.[1] ?? '')) place = null;
  if (!before && !place) return undefined;
  rest = rest.slice(place?.[0].length ?? 0);
  const after = before ? null : LABEL.exec(rest);
  const [label, text] = [before ?? after, rest.slice(after?.[0].length ?? 0)];
  if (!place && NOTHING.test(text)) return undefined;
  return {
    blocking: label ? label[1] !== undefined : undefined,
    file: place?.[1] ?? place?.[3],
    line: Number(place?.[2]) || undefined,
    text,
  };
}

export function readFindingValue(value: JsonValue): StatedFinding {
  if (!isJsonObject(value)) {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return readFindingLine(text) ?? { text };
  }
  const field = (...keys: string[]): string | undefined =>
    keys.map((key) => value[key]).find((found) => typeof found === 'string');
  const severity = LABEL.exec(field('severity', 'level', 'priority', 'kind', 'type') ?? '');
  const flag = value.blocking ?? value.blocker ?? undefined;
  return {
    blocking:
      flag === undefined
        ? severity
          ? severity[1] !== undefined
          : undefined
        : ![false, 'false', 'no'].includes(flag as string),
    file: field('file', 'path'),
    line: Number.parseInt(JSON.stringify(value.line ?? '').replace('"', '')) || undefined,
    text:
      field('text', 'message', 'comment', 'description', 'summary', 'problem', 'issue', 'body', 'title') ??
      JSON.stringify(value),
  };
}
