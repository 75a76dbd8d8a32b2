import assert from 'node:assert/strict';
import type { JournalRecord } from '@tasuki/run-contracts';
import fc from 'fast-check';
import { bodyOf, CALL_NAMES, type Shape, type TracedCall } from './script-shapes.ts';

// Every answer is unique, and the agent notes what it was asked and what the call depended on.
// The oracle sets those notes against what the script saw, and knows nothing of keys or causes.

const callName = fc.constantFrom(...CALL_NAMES);
const oneIn = (odds: number) => fc.noBias(fc.nat(odds - 1)).map((roll) => roll === odds - 1);
const attempt = fc.record({
  change: fc.oneof(fc.constant('none'), fc.constant('undo'), callName),
  failing: fc.oneof(fc.constant(undefined), fc.constant(undefined), callName),
  delays: fc.array(fc.noBias(fc.nat(8)), { minLength: 7, maxLength: 7 }),
  /** How much of the attempt's part of the journal survives, in per cent. */
  crashAt: fc.option(fc.noBias(fc.nat(99)), { nil: undefined, freq: 2 }),
  prefix: oneIn(5),
  retryFailed: oneIn(5),
});
export type Attempt = typeof attempt extends fc.Arbitrary<infer T> ? T : never;
export const scenarios = fc.array(attempt, { minLength: 4, maxLength: 6 });

/** Gives a new answer, or `null` for a call that fails. */
export type Agent = (prompt: string, label: string) => string | null;

/** One run, over its attempts. */
export interface Player {
  play(body: string, attempt: Attempt, agent: Agent): Promise<TracedCall[]>;
  /** The journal's whole records. */
  records(): JournalRecord[];
  /** Cuts the journal between the start of the last attempt and the record of its end. */
  crash(percent: number): void;
}

interface Past {
  attempt: Attempt;
  body: string;
  trace: TracedCall[];
}

/** Throws if a result is wrong or stale, or a finished call is paid for twice. */
export async function judge(player: Player, shape: Shape, attempts: Attempt[]): Promise<void> {
  const notes = new Map<string, Pick<TracedCall, 'prompt' | 'after'>>();
  const scripts: Record<string, number>[] = [{}];
  const history: Past[] = [];

  for (const [number, now] of attempts.entries()) {
    if (now.change === 'undo' && scripts.length > 1) scripts.pop();
    if (now.change !== 'undo' && now.change !== 'none')
      scripts.push({ ...scripts.at(-1), [now.change]: number + 1 });
    const body = bodyOf(shape, scripts.at(-1) ?? {});
    const mustKeep = answersToKeep(
      shape,
      history,
      { attempt: now, body },
      number > 0 ? player.records() : [],
    );

    const paidFor: string[] = [];
    const trace = await player.play(body, now, (prompt, label) => {
      const { name, after } = JSON.parse(label);
      const answer = `t${notes.size}`;
      notes.set(answer, { prompt, after });
      paidFor.push(name);
      return name === now.failing ? null : answer;
    });

    const answered = trace.filter(({ got }) => !isFailure(got));
    for (const { got, prompt, after } of answered) {
      // A command prints something new each time, so the first sight of its output is the attempt that ran it.
      if (prompt === 'sh' && !notes.has(got)) notes.set(got, { prompt, after });
      assert.deepEqual(notes.get(got), { prompt, after }, `${got} is another call's answer, or stale`);
    }
    const answers = new Set(answered.map(({ got }) => got));
    assert.equal(answers.size, answered.length, 'two calls got one answer');
    assert.deepEqual(
      mustKeep.filter((got) => !answers.has(got)),
      [],
      'these were paid for again',
    );
    judgeFailures(history.at(-1), { attempt: now, body, trace }, paidFor);
    if (now.prefix) judgePrefix(player.records());

    if (now.crashAt !== undefined) player.crash(now.crashAt);
    history.push({ attempt: now, body, trace });
  }
}

function answersToKeep(
  shape: Shape,
  history: Past[],
  now: Omit<Past, 'trace'>,
  journal: JournalRecord[],
): string[] {
  const last = history.at(-1);
  if (!last) return [];
  // A call that lost a race may never have finished, and would end a prefix.
  const isWhole = wentWell(last) && (shape.structured || !now.attempt.prefix);
  if (last.body === now.body && isWhole) return last.trace.map(({ got }) => got);
  if (now.attempt.change === 'undo' && last.body !== now.body) {
    // Undoing an edit finds the results from before it.
    const isPlain = shape.structured && history.every((past) => wentWell(past) && !past.attempt.prefix);
    const before =
      isPlain && !now.attempt.prefix ? history.findLast(({ body }) => body === now.body) : undefined;
    return before?.trace.map(({ got }) => got) ?? [];
  }
  // A prefix leaves two answers to one call, and a crash may lose which of them the last attempt took.
  const isUnsure = last.attempt.crashAt !== undefined && history.some((past) => past.attempt.prefix);
  return last.attempt.prefix || now.attempt.prefix || isUnsure
    ? []
    : unbrokenAnswers(shape, last, now.attempt, journal);
}

/** The last attempt's answers that reached the disk, and follow from no edit and no failure that is tried again. */
function unbrokenAnswers(
  shape: Shape,
  { attempt: last, trace }: Past,
  now: Attempt,
  journal: JournalRecord[],
): string[] {
  const retries = last.crashAt === undefined || now.retryFailed;
  const isEdit = now.change !== 'none' && now.change !== 'undo';
  const broken = new Set<string>();
  for (const { name, got, after } of trace) {
    if (name === now.change || (retries && isFailure(got)) || after.some((one) => broken.has(one)))
      broken.add(got);
  }
  const stored = JSON.stringify(journal.filter(({ type }) => type === 'settled'));
  if (!shape.structured && (isEdit || (retries && stored.includes('"failure"')))) return [];
  return trace.map(({ got }) => got).filter((got) => !broken.has(got) && stored.includes(`:"${got}"`));
}

/** After a run that ended, or with `retryFailed`, a call that fails has failed just now. */
function judgeFailures(last: Past | undefined, now: Past, paidFor: string[]): void {
  if (last?.attempt.crashAt !== undefined && !now.attempt.retryFailed) return;
  const replayed = now.trace.filter(({ name, got }) => isFailure(got) && !paidFor.includes(name));
  assert.deepEqual(replayed, [], 'these failures were not tried again');
}

/** Under the prefix rule, nothing is reused once a call has been live. */
function judgePrefix(journal: JournalRecord[]): void {
  const types = journal
    .slice(journal.findLastIndex(({ type }) => type === 'attempt'))
    .map(({ type }) => type);
  assert.doesNotMatch(types.join(), /issued.*reused/);
}

function wentWell({ attempt: { crashAt }, trace }: Past): boolean {
  return crashAt === undefined && !trace.some(({ got }) => isFailure(got));
}

function isFailure(got: string): boolean {
  return got.endsWith('!');
}
