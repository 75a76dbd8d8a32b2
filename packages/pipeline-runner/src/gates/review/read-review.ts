import type { JsonObject, ReviewFinding } from '@tasuki/run-contracts';
import { clipEnd, clipStart } from '../../text/clip.ts';
import { findJsonObjects } from './json-objects.ts';
import { readFindingLine, readFindingValue, type StatedFinding } from './read-finding.ts';

/** What one line or one JSON object of an answer says. Prose says nothing. */
interface Statement {
  source: string;
  /** `unclear`: it sets out to give a verdict, and gives none that is known. */
  verdict?: 'pass' | 'revise' | 'unclear';
  findings: StatedFinding[];
}

const [MOST_FINDINGS, LONGEST_FINDING] = [50, 2_000];

const PASSES = 'pass(?:ed|es)?|approved?|accept(?:ed)?|lgtm|ok';
const OBJECTS =
  'revise|fail(?:ed|s)?|block(?:ed)?|reject(?:ed)?|(?:request|needs?)[ _-](?:changes|work|revision)|changes[ _-](?:requested|required|needed)|not[ _-](?:approved|ok)';
const WORD = new RegExp(`^(?:(${PASSES})|${OBJECTS})(?:$|\\s*[:.,;!(]|\\s+[-–—])(.*)$`, 'is');
const RESERVATION =
  /\b(but|if|unless|except|once|after|until|provided|however|pending|not|cannot|or|revise)\b|n[’']t\b|\?/i;
/** These also begin sentences, as in "OK, let me read it" and "Passed: 12 tests". */
const OPENS_PROSE = /^(ok|accept(ed)?|passe[ds])\W+\w/i;
const INTRO =
  /^(?:(?:final|overall|my|review) )?(verdict|decision|result|review|status)\s*(?:[:=]|is\b:?)\s*/i;
const VERDICT_KEYS = [
  'verdict',
  'decision',
  'result',
  'status',
  'outcome',
  'pass',
  'passed',
  'approve',
  'approved',
  'ok',
];
const ANSWER_KEYS = ['result', 'response', 'output', 'text', 'content', 'answer', 'message', 'error'];
const FINDING_KEYS = ['findings', 'issues', 'comments', 'problems'];

/**
 * The findings in a reviewer's answer, or nothing if it gives no verdict. An objection counts wherever it stands.
 * A pass counts only at the start or the end, with nothing against it, and if it is not a quotation from `diff`.
 */
export function readReview(answer: string, diff: string): ReviewFinding[] | undefined {
  const statements = statementsIn(answer);
  const stated = statements.flatMap(({ findings }) => findings);
  const says = (verdict: Statement['verdict']): boolean => statements.some((one) => one.verdict === verdict);

  if (says('revise') || stated.some(({ blocking }) => blocking)) {
    const findings = stated.map((finding) => ({ ...finding, blocking: finding.blocking ?? true }));
    const asWhole = { blocking: true, text: clipStart(answer.trim(), LONGEST_FINDING) };
    return bounded(findings.some(({ blocking }) => blocking) ? findings : [asWhole, ...findings]);
  }
  const hasProse = statements.some(({ verdict, findings }) => !verdict && findings.length === 0);
  const isOwnPass = (one: Statement | undefined): boolean =>
    one?.verdict === 'pass' && !(hasProse && isIn(diff, one.source));
  if (says('unclear') || !(isOwnPass(statements[0]) || isOwnPass(statements.at(-1)))) return undefined;
  return bounded(stated.map((finding) => ({ ...finding, blocking: false })));
}

function statementsIn(answer: string): Statement[] {
  const statements: Statement[] = [];
  let rest = answer;
  for (const { source, value } of findJsonObjects(answer)) {
    const isDamaged = !value && /"(verdict|findings|blocking)"/.test(source);
    const statement = value
      ? readObject(source, value)
      : isDamaged && { source, verdict: 'unclear' as const, findings: [] };
    if (!statement) continue;
    const at = rest.indexOf(source);
    // A damaged object may have swallowed the lines after it.
    statements.push(...readLines(rest.slice(0, at)), statement, ...(value ? [] : readLines(source)));
    rest = rest.slice(at + source.length);
  }
  return [...statements, ...readLines(rest)];
}

function readObject(source: string, object: JsonObject): Statement | undefined {
  const listed = (key: string): StatedFinding[] =>
    Array.isArray(object[key]) ? object[key].map(readFindingValue) : [];
  const isFinding = 'file' in object && ('blocking' in object || 'severity' in object);
  const findings = [
    ...(isFinding ? [readFindingValue(object)] : FINDING_KEYS.flatMap(listed)),
    ...['blocking', 'blockers'].flatMap(listed).map((finding) => ({ ...finding, blocking: true })),
  ];
  const verdicts = verdictKeysOf(object).flatMap((key) => {
    const value = object[key];
    if (typeof value === 'boolean') return value ? 'pass' : 'revise';
    return (
      (typeof value === 'string' ? readWord(value)?.verdict : undefined) ??
      (key === 'verdict' && key in object ? 'unclear' : [])
    );
  });
  if (object.blocking === true) verdicts.push('revise');
  const verdict = (['revise', 'unclear', 'pass'] as const).find((worst) => verdicts.includes(worst));
  return verdict || findings.length > 0 ? { source, verdict, findings } : undefined;
}

/** Beside a text, `status` and `ok` may be a program's word that its call worked, whatever the model answered. */
function verdictKeysOf(object: JsonObject): string[] {
  const wrapsAnswer = ANSWER_KEYS.some((key) => typeof object[key] === 'string' && !readWord(object[key]));
  return wrapsAnswer ? VERDICT_KEYS.filter((key) => !['status', 'ok'].includes(key)) : VERDICT_KEYS;
}

function readLines(text: string): Statement[] {
  const statements: Statement[] = [];
  /** What a heading says of the findings below it. */
  let blocking: boolean | undefined;
  for (const source of text
    .replace(/(^|\n)(\W*verdict\W*?):?[*_]*\s*\n\s*/gi, '$1verdict: ')
    .split(/\r?\n/)) {
    const line = withoutMarkup(source);
    if (line === '') continue;
    const last = statements.at(-1)?.findings.at(-1);
    const finding = readFindingLine(line);
    const isUnderHeading =
      blocking !== undefined && /^\s*([-*]|\d+[.)])\s/.test(source) && !/^none\b/i.test(line);
    const said = readVerdictLine(line);
    if (said) statements.push({ source, ...said });
    else if (finding && !finding.file && finding.text === '') ({ blocking } = finding);
    else if (finding || isUnderHeading)
      statements.push({
        source,
        findings: [{ text: line, ...finding, blocking: finding?.blocking ?? blocking }],
      });
    else if (last && /^\s/.test(source)) last.text += `\n${source}`;
    else {
      statements.push({ source, findings: [] });
      blocking = undefined;
    }
  }
  return statements;
}

function readVerdictLine(line: string): Omit<Statement, 'source'> | undefined {
  if (OPENS_PROSE.test(line)) return undefined;
  const intro = INTRO.exec(line);
  const word = readWord(line.slice(intro?.[0].length ?? 0).replace(/^["'`]|["'`]\.?$/g, ''));
  if (!word)
    return intro?.[1]?.toLowerCase() === 'verdict' ? { verdict: 'unclear', findings: [] } : undefined;
  const finding = readFindingLine(word.remark);
  return { verdict: word.verdict, findings: finding?.text ? [finding] : [] };
}

function readWord(text: string): { verdict: NonNullable<Statement['verdict']>; remark: string } | undefined {
  const [found, passes, remark = ''] = WORD.exec(text.trim()) ?? [];
  if (found === undefined) return undefined;
  return {
    verdict: !passes ? 'revise' : RESERVATION.test(remark) ? 'unclear' : 'pass',
    remark: remark.trim(),
  };
}

/** Without a fence, a tag around it, a heading's or a list's mark, and emphasis. A diff's `+` and a quote's `>` stay. */
function withoutMarkup(line: string): string {
  return line
    .replace(/^\s*(```|~~~)\w*\s*$/, '')
    .replace(/^\s*<verdict>/i, 'verdict: ')
    .replace(/^\s*<[\w-]+>|<\/[\w-]+>\s*$/g, '')
    .replace(/^\s*(#+|[-*•]|\d+[.)])\s+/, '')
    .replaceAll('**', '')
    .trim()
    .replace(/^`([^`]*)`$/, '$1');
}

/** A word alone is common in code, so it counts only as a whole line. */
function isIn(diff: string, source: string): boolean {
  const lines = diff.split('\n').map((line) => line.slice(1).trim());
  const squeeze = (text: string): string => text.replace(/\s+/g, '');
  return /^\s*\w+\s*$/.test(source)
    ? lines.includes(source.trim())
    : squeeze(lines.join('')).includes(squeeze(source));
}

function bounded(findings: readonly ReviewFinding[]): ReviewFinding[] {
  return findings
    .toSorted((a, b) => Number(b.blocking) - Number(a.blocking))
    .slice(0, MOST_FINDINGS)
    .map((finding) => ({ ...finding, text: clipEnd(finding.text, LONGEST_FINDING) }));
}
