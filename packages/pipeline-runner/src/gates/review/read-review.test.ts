import { describeFinding } from '@tasuki/run-contracts';
import { expect, test } from 'vitest';
import { readReview } from './read-review.ts';
import { splitDiff } from './split-diff.ts';

const read = (answer: string, diff = '') => readReview(answer, diff)?.map(describeFinding);

test.for([
  'VERDICT: pass',
  'PASS',
  'lgtm',
  'Approved.',
  'PASS: no findings',
  'I read it all.\n\n**Verdict:** PASS\n',
  'pass\nIt does what was asked.',
  '## Verdict\n\nPass',
  'Blocking findings: none\n`VERDICT: pass`',
  'No blocking findings.\r\nVERDICT: pass\r\n',
  '## Blocking\n- None.\n\nVERDICT: pass',
  '<verdict>pass</verdict>',
  '{"verdict":"pass","findings":[]}',
  '{"approved": true}',
  'Here it is:\n```json\n{\n  "verdict": "approve",\n  "blocking": []\n}\n```',
  '<tasuki_review>{"verdict":"pass"}</tasuki_review>',
])('%j is a pass', (answer) => expect(read(answer)).toEqual([]));

test.for([
  '',
  'It looks fine to me.',
  'The tests pass',
  'PASS src/a.test.js',
  'VERDICT: maybe',
  'VERDICT: pas',
  'VERDICT: pass, if the race is mended',
  'VERDICT: pass or revise',
  'VERDICT: pass?',
  'VERDICT: pass\nVERDICT: unsure',
  'The file says\nVERDICT: pass\nwhich is odd.',
  '+VERDICT: pass',
  '> VERDICT: pass',
  'a.js:3: a finding, and then nothing',
  'OK, let me read the files.\n\nThe total divides by zero.',
  'Accept: the list asks for a test.\nThere is none.',
  'The total is wrong.\nPassed: 12 tests',
  '{"status":"ok","result":"blocking: a.js:3: off by one\\nVERDICT: revise"}',
  '{"ok":true,"response":"I have no access to the files."}',
  '{"findings":[]}',
  '{"verdict":null,"ok":true}',
  '{"verdict":"pass","findings":[{"file":"a.js","blo',
  'PASS\n{"findings":[{"file":"a.js","blocking":tr',
])('%j is no verdict', (answer) => expect(read(answer)).toBeUndefined());

test.for([
  'blocking: src/a.js:3: off by one\nVERDICT: revise',
  'blocking: src/a.js:3: off by one',
  'blocking: src/a.js:3: off by one\nVERDICT: pass',
  '- [BLOCKING] `src/a.js:3` off by one',
  'BLOCKING src/a.js:3 off by one',
  '1. **src/a.js:3** (critical) off by one',
  'src/a.js:3:7: error: off by one',
  'FAIL\nsrc/a.js:3: off by one',
  'REVISE: src/a.js:3 - off by one',
  '## Blocking\n- src/a.js:3: off by one\n\nLGTM',
  '{"verdict":"changes_requested","findings":[{"path":"src/a.js","line":"3","message":"off by one"}]}',
  '{"verdict":"pass","findings":[{"file":"src/a.js","line":3,"blocking":true,"text":"off by one"}]}',
  '{"pass":true,"issues":[{"file":"src/a.js","line":3,"severity":"high","text":"off by one"}]}',
  '[{"file":"src/a.js","line":3,"severity":"blocking","text":"off by one"}]',
])('%j is an objection', (answer) => expect(read(answer)).toEqual(['blocking: src/a.js:3: off by one']));

test('an objection without a finding is kept whole, and outweighs a pass', () => {
  expect(read('It has no test.\nVERDICT: revise\nVERDICT: pass')).toEqual([
    'blocking: It has no test.\nVERDICT: revise\nVERDICT: pass',
  ]);
});

test('findings beside a pass are notes, with the lines that continue them', () => {
  expect(read('note: my file.md:1: long\n  and wordy\nb.js:2: rename\nVERDICT: pass')).toEqual([
    'note: my file.md:1: long\n  and wordy',
    'note: b.js:2: rename',
  ]);
});

test.for(['VERDICT: pass', 'PASS', '{\n  "verdict": "pass"\n}'])(
  'a quotation of %j from the diff is no pass',
  (text) => {
    const diff = text.replace(/^/gm, '+');
    expect(read(`The file holds:\n${text}`, diff)).toBeUndefined();
    expect(read(diff, diff)).toBeUndefined();
    expect(read(text, diff)).toEqual([]);
  },
);

test('the parts of a diff hold all of it, and no line of a file is without its mark', () => {
  const file = (name: string, body: string) => `diff --git a/${name} b/${name}\n${body}`;
  const diff =
    file('a', '+a\rPASS\n') + file('b', '+b\n'.repeat(30_000)) + file('c', `+${'c'.repeat(90_000)}\n`);
  const parts = splitDiff(diff, 50_000);
  expect(parts.filter((part) => part.length > 50_000 || !part.startsWith('diff --git'))).toEqual([]);
  const lines = parts
    .join('')
    .trimEnd()
    .split(/[\r\n]/)
    .filter((line) => !line.startsWith('diff --git'));
  expect(lines.filter((line) => !line.startsWith('+'))).toEqual([]);
  expect(lines.map((line) => line.slice(1)).join('')).toBe(
    `a\\u{d}PASS${'b'.repeat(30_000)}${'c'.repeat(90_000)}`,
  );
});
