import { evidenceSchema } from '@tasuki/run-contracts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { report } from '../../test/project.ts';
import { coverageGap } from '../gates/evidence/coverage.ts';
import { parseEvidence } from './parse-evidence.ts';
import { parseReport } from './parse-report.ts';

const SEEDED = { seed: 20261225, numRuns: 300 };
const [OPEN, CLOSE] = ['<specdojo_executor_evidence>', '</specdojo_executor_evidence>'];
const evidenceOf = (answer: string) =>
  parseEvidence(answer, (text) => text.replaceAll('hunter2', '[redacted]'));
const words = fc.string({ unit: 'binary', maxLength: 40 }).map((text) => `a${text}z`);
const noise = fc
  .array(fc.oneof(fc.string(), fc.json(), fc.constantFrom(OPEN, CLOSE, '```', '\n', '{', '}')))
  .map((parts) => parts.join(''));

describe('evidence', () => {
  test('is read from any answer', () => {
    const odd = fc.record({
      final_message: fc.jsonValue(),
      validations: fc.jsonValue(),
      target_coverage: fc.array(fc.jsonValue()),
    });
    const answers = fc.oneof(
      noise,
      odd.map((body) => OPEN + JSON.stringify(body) + CLOSE),
    );
    fc.assert(
      fc.property(answers, (answer) => evidenceSchema.safeParse(evidenceOf(answer)).success),
      SEEDED,
    );
  });

  test('comes from the last envelope, in any case, whatever is before it', () => {
    const validations = fc.array(
      fc.record({ command: words, status: fc.constantFrom('passed', 'not_run'), summary: words }),
    );
    const property = fc.property(noise, words, validations, (before, final_message, validations) => {
      const answer = `${before}${OPEN.toUpperCase()}\n${JSON.stringify({ final_message, validations })}\n${CLOSE} bye`;
      expect(evidenceOf(answer)).toEqual({ finalMessage: final_message, validations, targetCoverage: [] });
    });
    fc.assert(property, SEEDED);
  });

  test('holds no secret and no overlong text, wherever the answer has them', () => {
    const text = fc.tuple(fc.nat(4_100), words).map(([at, rest]) => `${'x'.repeat(at)}hunter2${rest}`);
    const property = fc.property(text, fc.boolean(), (said, isWrapped) => {
      const entry = { command: said, summary: said, reason: said, target: said, path: said };
      const body = {
        final_message: said,
        validations: [{ ...entry, status: 'passed' }],
        target_coverage: [{ ...entry, status: 'changed' }],
      };
      const { finalMessage, validations, targetCoverage } = evidenceOf(
        isWrapped ? OPEN + JSON.stringify(body) + CLOSE : said,
      );
      for (const kept of [finalMessage, ...[...validations, ...targetCoverage].flatMap(Object.values)]) {
        // A clip must not leave the start of the secret either.
        expect(kept).not.toContain('xh');
        expect(kept.length).toBeLessThanOrEqual(4_000);
      }
    });
    fc.assert(property, SEEDED);
  });

  test('that is cut short claims nothing', () => {
    const whole = OPEN + JSON.stringify({ validations: [{ command: 'test', status: 'passed' }] }) + CLOSE;
    expect(evidenceOf(whole).validations).toHaveLength(1);
    for (let length = 0; length < whole.length; length++)
      expect(evidenceOf(whole.slice(0, length)).validations).toEqual([]);
  });

  test('without a sound envelope is the rest of the answer, masked and clipped', () => {
    expect(evidenceOf(`Used hunter2.\n${OPEN}{oops${CLOSE}`).finalMessage).toBe('Used [redacted].');
    expect(evidenceOf('x'.repeat(5_000)).finalMessage).toBe(`${'x'.repeat(3_999)}…`);
  });

  test('drops entries that lack a command or a known status', () => {
    const validations = [
      null,
      { status: 'passed' },
      { command: 'a', status: 'great' },
      { command: 'b', status: 'failed', source: 'runner' },
    ];
    expect(evidenceOf(OPEN + JSON.stringify({ validations }) + CLOSE).validations).toEqual([
      { command: 'b', status: 'failed', summary: '' },
    ]);
  });

  const changed = (path?: string) => ({ target: 't', status: 'changed' as const, path });
  test.each([
    [[changed('./a')], undefined],
    [[changed('a'), changed('a')], 'target coverage has duplicate entries: t'],
    [[], 'did not account for every plan target: t'],
    [[{ target: 't', status: 'unchanged' as const }], 'reported an unchanged target without a reason: t'],
    [[changed('../a')], 'reported a changed target without a valid repository-relative path: t'],
    [[changed('b')], 'target path is absent from the cumulative worktree diff: t (b)'],
  ])('with the coverage %j: %s', (coverage, gap) => {
    expect(coverageGap(['t'], coverage, ['a'])).toBe(gap);
  });
});

describe('a report', () => {
  test('is found bare, in prose or in a fence', () => {
    const frames = fc.constantFrom('@', 'Here it is: @ Done.', 'Use {this}:\n```json\n@\n```\nor {that}');
    const property = fc.property(
      frames,
      fc.oneof(words, fc.constant('see ```js\n{}\n```')),
      (frame, approach) => {
        const sent = { ...report, approach };
        expect(parseReport(frame.replace('@', () => JSON.stringify(sent, null, 1)))).toEqual({
          report: sent,
        });
      },
    );
    fc.assert(property, SEEDED);
  });

  test('that is cut short, or has a field of another type, is refused', () => {
    const whole = JSON.stringify({ ...report, changed_files: [{ path: 'a', summary: 'b' }] });
    const cut = fc.nat(whole.length - 1).map((length) => whole.slice(0, length));
    const mistyped = fc
      .tuple(fc.constantFrom(...Object.keys(report)), fc.constantFrom(undefined, null, 2, '', {}, [7]))
      .map(([key, value]) => JSON.stringify({ ...report, [key]: value }));
    fc.assert(
      fc.property(fc.oneof(cut, mistyped), (answer) => Boolean(parseReport(answer).problem)),
      SEEDED,
    );
  });

  test('is refused with a reason for any other text', () => {
    fc.assert(
      fc.property(noise, (answer) => Boolean(parseReport(answer).problem)),
      SEEDED,
    );
  });

  test.each([
    [{ extra: 1 }, 'Unrecognized key: "extra"'],
    [{ approach: ' ' }, 'approach: must not be blank'],
    [{ handoff: undefined }, 'handoff:'],
  ])('with %j is refused', (change, problem) => {
    expect(parseReport(JSON.stringify({ ...report, ...change })).problem).toContain(problem);
  });
});
