import { expect, test } from 'vitest';
import { isLimitNotice, readResetTime } from './limit-notices.ts';

test.each([
  ["You've hit your 5-hour limit · resets 5:31pm (UTC)", true],
  ['You’ve hit your usage limit.', true],
  ['Error: rate limit exceeded', true],
  ['{"type":"rate_limit_error"}', true],
  ['429 Too Many Requests', true],
  ['API Error: 429', true],
  ['TypeError at app.js:1429', false],
  ['at app.js:429:3', false],
  ['Error: rate-limit.js is missing', false],
  ['Cannot find module ./rate_limit_error.js', false],
  ['FAIL applies the rate limit to each user', false],
  ['write: Disk quota exceeded', false],
  ['reached the recursion limit', false],
])('%j is a limit: %s', (line, expected) => {
  expect(isLimitNotice(line)).toBe(expected);
});

test.each([
  ['resets 5:31pm (UTC)', '2030-01-10T17:31:00Z'],
  ['resets 9am (UTC)', '2030-01-11T09:00:00Z'],
  ['resets 11:59 UTC', '2030-01-10T11:59:00Z'],
  ['resets 12am (Asia/Tokyo)', '2030-01-10T15:00:00Z'],
  ['resets Jan 2, 5pm (UTC)', '2031-01-02T17:00:00Z'],
  ['Try again at Jan 12th, 2030 5:31 PM (UTC).', '2030-01-12T17:31:00Z'],
  ['try again in 1 hour and 5 minutes', '2030-01-10T13:05:00Z'],
  ['Retry-After: 30', '2030-01-10T12:00:30Z'],
  ['resets at 2030-02-01T00:00:00Z.', '2030-02-01T00:00:00Z'],
  ['resets 5pm (Nowhere/Land)', undefined],
  ['try again later', undefined],
])('%j resets at %s', (text, expected) => {
  expect(readResetTime(text, Date.parse('2030-01-10T12:00:00Z'))).toBe(expected && Date.parse(expected));
});
