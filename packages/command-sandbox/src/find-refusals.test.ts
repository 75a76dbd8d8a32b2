import { expect, test } from 'vitest';
import { findRefusals } from './find-refusals.ts';
import { Symptoms } from './symptoms.ts';

function refusedBy(output: string, hosts: string[] = []): string[] {
  const symptoms = new Symptoms();
  symptoms.reader()(Buffer.from(output));
  const { refused } = findRefusals(symptoms, {
    command: { purpose: 'check', cwd: '/' },
    limits: { writable: [], temp: [], caches: [], readOnly: [], hidden: [], hosts: [] },
    withheld: ['OPENAI_API_KEY'],
    hosts,
  });
  return refused.map(({ target, entry = target }) => entry);
}

test.for([
  'SKIPPED [1] test_live.py:4: OPENAI_API_KEY is not set',
  'Warning: OPENAI_API_KEY is missing, so the mock is used',
  'Error: getaddrinfo EAI_AGAIN nowhere.invalid',
  'Error: Failed to resolve lodash.merge',
  `error: Unable to create '/tmp/packed-refs.lock': Read-only file system`,
  'at total (src/cart.js:403:7)',
  'expected 200 "OK", got 403 "Forbidden"',
])('%j is a plain failure, even if telemetry was refused meanwhile', (output) => {
  expect(refusedBy(output, ['telemetry.test:443'])).toEqual([]);
});

test.for([
  ['Error: OPENAI_API_KEY is not set', 'OPENAI_API_KEY'],
  ['Error: getaddrinfo EAI_AGAIN cdn.test', 'cdn.test'],
  [`Failed to resolve 'cdn.test' ([Errno -3] Temporary failure in name resolution)`, 'cdn.test'],
] as const)('%j is a refusal', ([output, entry]) => expect(refusedBy(output)).toEqual([entry]));

test.for([
  'curl: (56) CONNECT tunnel failed, response 403',
  'curl: (56) Received HTTP code 403 from proxy after CONNECT',
  'curl: (22) The requested URL returned error: 403',
  'OSError: Tunnel connection failed: 403 Forbidden',
  'Proxy response (403) !== 200 when HTTP Tunneling',
  'tunneling socket could not be established, statusCode=403',
])('%j tells that the host which the proxy refused was needed', (output) => {
  expect(refusedBy(output, ['cdn.test:443'])).toEqual(['cdn.test']);
});
