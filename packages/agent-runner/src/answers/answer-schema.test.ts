import { steer } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { api, harness, numberSchema } from '../../test/harness.ts';

const holding = (v, more = {}) => ({ type: 'object', properties: { v }, required: ['v'], ...more });
const text = { type: 'string' };

test.each([
  ['extra keys', numberSchema, { n: 1, x: 2 }, { n: 1, x: 2 }],
  ['a quoted number', numberSchema, { n: '2' }, { n: 2 }],
  ['a quoted list', holding({ type: 'array', items: numberSchema }), { v: '[{"n":"1"}]' }, { v: [{ n: 1 }] }],
  ['no properties', { type: 'object' }, { v: 1 }, { v: 1 }],
  ['an unlisted required key', { type: 'object', properties: {}, required: ['z'] }, { z: 1 }, { z: 1 }],
  ['an unchecked format', holding({ ...text, format: 'email' }), { v: 'no' }, { v: 'no' }],
  ['a default', { type: 'object', properties: { v: { ...text, default: 'd' } } }, {}, {}],
  ['$ref', holding({ $ref: '#/$defs/s' }, { $defs: { s: text } }), { v: 's' }, { v: 's' }],
  ['nullable', holding({ ...text, nullable: true }), { v: null }, { v: null }],
  ['a list of types', holding({ type: ['string', 'number'] }), { v: '1' }, { v: '1' }],
  ['draft 7', holding(text, { $schema: 'http://json-schema.org/draft-07/schema#' }), { v: '' }, { v: '' }],
  [
    '2020-12',
    holding(text, { $schema: 'https://json-schema.org/draft/2020-12/schema' }),
    { v: '' },
    { v: '' },
  ],
])('%s: accepted with one request', async (_, schema, given, value) => {
  const { run, mock } = await harness();
  expect((await run(steer('a', { so: [given] }), { schema })).value).toEqual(value);
  expect(mock.requests).toHaveLength(1);
});

test.each([
  ['x', 'root'],
  [{}, 'root'],
  [{ type: 'array' }, 'root'],
  [{ type: 'object', required: ['z'], additionalProperties: false }, '"z" is required'],
  [holding({ type: 'strin' }), 'type must be'],
  [holding({ ...text, foo: 1 }), 'unknown keyword: "foo"'],
  [holding({ $ref: '#/$defs/none' }), "can't resolve"],
  [holding(text, { $async: true }), '$async'],
])('%j is refused before any request', async (schema, why) => {
  const { run } = await harness();
  const message = expect.stringContaining(why);
  expect(await run('a', { schema })).toMatchObject({ kind: 'invalid_schema', message, launches: 0 });
});

test('a null schema is none', async () => {
  expect(await (await harness()).run('a', { schema: null })).toMatchObject({ value: 'echo:a' });
});

test('a repair tells the problem in the same conversation, as often as the call or the agent allows', async () => {
  const { run, mock, eventsOf } = await harness();
  const prompt = steer('a', { so: [{}, { n: 0 }, { n: 3 }] });
  const patient = { schema: numberSchema, candidates: [{ ...api, schemaRetries: 2 }] };
  expect(await run(prompt, patient)).toMatchObject({ value: { n: 3 }, launches: 3 });
  expect(mock.requests[2].lastResult).toEqual({
    isError: true,
    text: expect.stringContaining('/n must be >= 1'),
  });
  expect(eventsOf('agent_repairing')).toHaveLength(2);
  expect(await run(prompt, { ...patient, schemaRetries: 0 })).toMatchObject({ raw: '{}', launches: 1 });
});

test('text in place of a structured answer earns one reminder', async () => {
  const { run } = await harness();
  const outcome = await run(steer('a', { so: false, text: 'done' }), { schema: numberSchema });
  expect(outcome).toMatchObject({ kind: 'invalid_output', raw: 'done', launches: 2 });
});

test('a pattern that backtracks without end fails the call, not the runner', async () => {
  const { run } = await harness();
  const call = { schema: holding({ ...text, pattern: '^(a+)+$' }), schemaRetries: 0 };
  const outcome = await run(steer('a', { so: [{ v: `${'a'.repeat(60)}!` }] }), call);
  expect(outcome).toMatchObject({ kind: 'invalid_output', message: expect.stringContaining('too long') });
});
