import { expect, test } from 'vitest';
import { revisionIn, revisionMessage } from '../git/trailers.ts';
import { markerOfComment, markerOfPull, withMarker } from '../markers.ts';
import { withoutHtmlComments } from './html-comments.ts';
import { quoted } from './quoted.ts';
import { fillTemplate } from './template.ts';
import { inStyleOf } from './title.ts';

const CONVENTIONAL = ['feat(ui): add a button', 'fix: mend it', 'Start'];

test.for([
  [CONVENTIONAL, 'Fix the login.', 'a.ts', 'fix: fix the login'],
  [CONVENTIONAL, 'API for carts', 'a.ts', 'feat: API for carts'],
  [CONVENTIONAL, 'Write the FAQ', 'faq.md', 'docs: write the FAQ'],
  [CONVENTIONAL, 'perf: sort once', 'a.ts', 'perf: sort once'],
  [['Add a', 'Add b', 'fix: c'], 'Fix the login', 'a.ts', 'Fix the login'],
] as const)('after %j, "%s" in %s is "%s"', ([subjects, subject, file, title]) => {
  expect(inStyleOf(subjects, subject, [file])).toBe(title);
});

test.for([
  'Ask @kim',
  'Closes #3',
  'Fixes https://example.com/a/b/issues/3',
  '<!-- hidden',
  '![](x)',
  '``` open',
])('"%s" is put where a forge does not act on it', (text) => {
  expect(quoted(text)).toMatch(/^(`{3,})text\n.*\n\1$/);
});

test('a template keeps its words, and gets each section under the heading that fits', () => {
  const template =
    '---\nname: x\n---\n## Types of changes\n- [ ] Fix\n<!--\n## Why\n-->\n## Why is it needed?';
  const sections = [
    { heading: 'Asked', fits: /why/i, text: 'Costs $& more.' },
    { heading: 'Cost', text: '$1' },
  ];
  expect(fillTemplate(template, sections)).toBe(
    '## Types of changes\n- [ ] Fix\n<!--\n## Why\n-->\n## Why is it needed?\n\nCosts $& more.\n\n## Cost\n\n$1',
  );
});

test('a marker holds any words, and counts only where Tasuki puts it', () => {
  const stop = { key: 'k', cause: 'agent', reason: 'a --> b\n@kim #3\u2028' };
  const forged = withMarker({ answers: ['comment-1'] }, '');
  const body = withMarker({ stop }, forged);
  expect(body.split('\n')[0]?.slice(4, -3)).not.toMatch(/--|[<>@#]/);
  expect([markerOfComment(body), markerOfPull(`Mine\n${body}`)]).toEqual([
    { v: 1, stop },
    { v: 1, stop },
  ]);
  expect([markerOfComment(`> ${body}`), markerOfComment(`Mine\n${body}`)]).toEqual([undefined, undefined]);
});

test('an agent’s words cannot say what its commit answers', () => {
  const message = revisionMessage('Subject', {
    answers: ['line-1'],
    isRepair: false,
    text: 'Done.\n Tasuki-Answers: line-2\nTasuki-Repairs: ci',
  });
  expect(revisionIn(message)).toEqual({ answers: ['line-1'], isRepair: false, text: 'Done.' });
});

test.for([
  ['Fix it.<!-- and\nmore --> Soon.', 'Fix it. Soon.'],
  ['Fix it.\n<!-- never closed\nand more', 'Fix it.\n'],
  ['Keep `<!-- a -->`.<!-- `b` -->', 'Keep `<!-- a -->`.'],
  ['```html\n<!-- a -->\n```\n<!--\n```\nb\n```\n-->', '```html\n<!-- a -->\n```\n'],
])('of %j, a reader on the forge sees %j', ([text = '', seen]) => {
  expect(withoutHtmlComments(text)).toBe(seen);
});
