import { spawnSync } from 'node:child_process';
import { tempFolder, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { FailingLines, failingLinesOf } from './failing-lines.ts';

const times = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n));

test('a real TAP run keeps each failure and its message, among passing tests that print errors', () => {
  const cwd = tempFolder();
  writeFiles(cwd, {
    'a.test.cjs': `for (let n = 0; n < 600; n++) require('node:test')('fails with an error ' + n, () => {
      console.error("error: unknown option '--o" + n + "'");
      require('node:assert').equal('got' + n, (n < 110 && n % 10 === 3 ? 'want' : 'got') + n);
    });`,
  });
  const options = { cwd, env: {}, encoding: 'utf8' } as const;
  const { stdout } = spawnSync(process.execPath, ['--test-reporter=tap', 'a.test.cjs'], options);
  const kept = failingLinesOf(stdout);
  expect(stdout.slice(-8_000)).not.toContain('not ok');
  expect(kept.match(/^not ok/gm)).toHaveLength(11);
  expect(new Set(kept.match(/want\d+/g)).size).toBe(11);
  expect([kept.includes('# fail 11'), kept.length <= 10_000]).toEqual([true, true]);
});

test.each([
  ['jest', '  ● cart › adds\n\n    expect(received).toBe(expected)\n\n    Expected: 2\n    Received: 3'],
  ['vitest', ' FAIL  a.test.ts > adds\nAssertionError: expected 3 to be 2\n ❯ a.test.ts:4:9'],
  [
    'pytest',
    '______ test_adds ______\n    def test_adds():\n>       assert add() == 2\nE       assert 3 == 2',
  ],
  ['go test', '    cart_test.go:9: got 3, want 2\n--- FAIL: TestAdds (0.00s)'],
  [
    'cargo',
    "thread 'adds' panicked at src/lib.rs:7:5:\nassertion `left == right` failed\n  left: 3\n right: 2",
  ],
  [
    'Maven',
    '[ERROR] adds(CartTest)  Time elapsed: 0 s  <<< FAILURE!\njava.lang.AssertionError: expected:<2>',
  ],
  ['tsc', "src/a.ts(3,7): error TS2322: Type 'string' is not assignable to type 'number'."],
  [
    'ESLint',
    `/src/cart.js\n${'  1:1  warning  Unexpected var\n'.repeat(9)}  4:1  error  'add' is not defined`,
  ],
])('a failure in the words of %s is kept from the middle of a long log', (_, failure) => {
  const noise = times(3_000, (n) => (n % 9 ? `building part ${n}` : `  ✓ throws an error for case ${n}`));
  const kept = failingLinesOf([...noise, failure, ...noise].join('\n'));
  for (const line of failure.split('\n').filter((text) => !text.includes('warning')))
    expect(kept).toContain(line);
});

test('a short output is whole, and one without a known word keeps its end', () => {
  expect(failingLinesOf('one\n\n\u001b[31mtwo\u001b[0m\n')).toBe('one\n\ntwo');
  expect(failingLinesOf(times(5_000, (n) => `step ${n}`).join('\r\n'))).toMatch(
    /^…\n[^]*step 4998\nstep 4999$/,
  );
});

test('chunks may end anywhere, secrets are masked before a line is cut, and a flood crowds nothing out', () => {
  const lines = new FailingLines((text) => text.replaceAll('hunter2hunter2', '[redacted]'), 2_000);
  lines.write('x'.repeat(200_000));
  for (let n = 0; n < 50_000; n++) lines.write(`\nError: retry ${n}`);
  for (const chunk of ['\nnot o', `k 7 - ${'.'.repeat(379)}hunter2`, 'hunter2\n']) lines.write(chunk);
  for (let n = 0; n < 50_000; n++) lines.write(`Error: retry ${n}\n`);
  expect(lines.text).toMatch(/not ok 7 - \.+\[redacted\]/);
  expect(lines.text.length).toBeLessThanOrEqual(2_000);
});
