import { describe, expect, test } from 'vitest';
import { META, script } from '../../test/run-script.ts';
import { findUndefinedNames, MAX_SCRIPT_BYTES, parseScript, readMeta } from '../index.ts';

function refusal(source, options) {
  try {
    parseScript(source, 'a.js', options);
  } catch (error) {
    expect(error.code).toBe('invalid_script');
    return `${error.location.line}:${error.location.column} ${error.message} ${error.hint}`;
  }
  return 'accepted';
}

describe('form', () => {
  test('meta keeps its literals as written', () => {
    const source =
      "\uFEFF#!/bin/x\r\n// c\r\nexport const meta = { 'name': `a`, description: 'b' + 1, x: [-1, null, { y: true }] }";
    expect(parseScript(source, 'a.js').meta).toEqual({
      name: 'a',
      description: 'b1',
      x: [-1, null, { y: true }],
    });
  });

  test('readMeta ignores a broken body, but not a missing meta', () => {
    expect(readMeta(`${META}return (`, 'a.js').name).toBe('test');
    expect(readMeta(`${META}'never closed`, 'a.js').name).toBe('test');
    expect(() => readMeta('return 1', 'a.js')).toThrow('The first statement must be');
    expect(() => readMeta('', 'a.js')).toThrow('The first statement must be');
  });

  test.each([
    ['', /^1:1 The first statement must be/],
    [`'use strict'\n${META}`, /^1:1 The first statement must be/],
    [META.replace('const', 'let'), /The first statement must be/],
    ["export const meta = { name: '', description: 'x' }", /meta.name must be a non-empty string/],
    ["export const meta = { name: 'x' }", /meta.description must be/],
    ['export const meta = { name: `${1}` }', /^1:29 meta may hold only literal/],
    ['export const meta = { ...{} }', /only literal/],
    ['export const meta = { name: undefined }', /only literal/],
    [`${META}return (`, /^2:9 Syntax error: Unexpected token\. Correct/],
    [`${META}const meta = 1`, /already been declared/],
    [`${META}const a: number = 1`, /^2:8 .*TypeScript/],
    [`${META}interface A {}`, /TypeScript/],
    [`import fs from 'fs'\n${META}`, /^1:1 .*cannot use `import`.*agent\(\)/],
    [`${META}await import('fs')`, /^2:7 .*cannot use `import`/],
    [`${META}import.meta.url`, /cannot use `import`/],
    [`${META}export default 1`, /exports only `meta`/],
  ])('refuses %j', (source, expected) => {
    expect(refusal(source)).toMatch(expected);
  });

  test('refuses a script past the size limit, counted in bytes', () => {
    const full = `${META}//`.padEnd(MAX_SCRIPT_BYTES, 'x');
    expect(refusal(full)).toBe('accepted');
    expect(refusal(`${full.slice(0, -1)}é`)).toMatch('larger than 2 MB');
  });

  test.each(['[', '(', '{', 'a.', '`${', '!', 'a+', 'new ', 'a=>', 'a?1:'])(
    'explains endless nesting of %s',
    (opener) => {
      expect(refusal(`${META}${opener.repeat(500_000)}a`)).toMatch('nested too deeply');
    },
  );
});

describe('clock calls', () => {
  test.each([
    'Date.now()',
    'new Date',
    'Date()',
    "Math['random']()",
    'globalThis.Date.now()',
    'if (Date.now()) {}',
    'function f() { Date.now() } f()',
    '[1].map(() => Math.random())',
    '{ const Date = 1 } Date.now()',
  ])('refuses %s', (body) => {
    expect(refusal(META + body)).toMatch(/^2:\d+ .* is not available .* through `args`/);
  });

  test.each([
    'if (args) Date.now()',
    'args ?? Date.now()',
    'try { new Date() } catch {}',
    'function f() { Date.now() }',
    'const f = () => Math.random()',
    'const { at = Date.now() } = args',
  ])('warns of %s, unless inline', (body) => {
    expect(script(body).warnings).toMatchObject([{ location: { line: 2 } }]);
    expect(refusal(META + body, { inline: true })).toMatch('is not available');
  });

  test.each([
    "'Date.now()' // Math.random()",
    'new Date(0)',
    'const { Math } = args; Math.random()',
    'args.Date.now()',
    '((Date) => Date.now())(args)',
    'Date.now(); { var Date }',
  ])('accepts %s', (body) => {
    expect(refusal(META + body, { inline: true })).toBe('accepted');
  });
});

test('findUndefinedNames names each unknown global once', () => {
  const problems = findUndefinedNames(
    script(`await bash('ls'); bash('pwd')
      const fs = require('fs'), { a, b: [c = d], ...rest } = args
      if (typeof process !== 'undefined') log(process.env)
      globalThis.mine = 1
      loop: for (const x of [a, c, rest, mine, fs.e, { f: 1 }]) try { hoisted(x) } catch (error) { log(error); break loop }
      function hoisted() { return new URL(x, meta.name) }
      leak = 1`),
  );
  expect(problems.map(({ message, location }) => `${location.line} ${message.split('`')[1]}`)).toEqual([
    '2 bash',
    '3 require',
    '3 d',
    '7 x',
    '7 meta',
    '8 leak',
  ]);
});

describe('a misspelling', () => {
  const warningsOf = (source) =>
    parseScript(source, 'a.js').warnings.map(({ location, hint }) => `${location.line} ${hint}`);

  test('in meta or in the options of agent() gets a warning with its line', () => {
    const source = `export const meta = { name: 'a', description: 'b', whentouse: 'c',
      phases: [{ titel: 'x' }], permissions: ['edti'] };
      await agent('x', { shema: {}, isolation: 'Worktree' });`;
    expect(warningsOf(source)).toEqual([
      '1 Did you mean "whenToUse"?',
      '2 Did you mean "title"?',
      '2 Did you mean "edit"?',
      '3 Did you mean "schema"?',
      '3 Did you mean "worktree"?',
    ]);
  });

  test('is not seen in a field of the author’s own, or inside a schema', () => {
    const source = `export const meta = { name: 'a', description: 'b', version: 2, constructor: 1 };
      await agent('x', { label: 'modle', stallMs: 5, schema: { lable: 1 } });`;
    expect(warningsOf(source)).toEqual([]);
  });

  test('of a required field is named in the refusal', () => {
    expect(refusal(`export const meta = { name: 'a', descripton: 'b' };`)).toContain(
      'Did you mean "description" for "descripton"?',
    );
  });
});
