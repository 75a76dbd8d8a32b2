import { expect, test } from 'vitest';
import { accessesOf } from './file-access.ts';

test.for([
  ['Glob', { pattern: '/repo/src/**/*.ts' }, { kind: 'list', path: '/repo/src/', globs: ['**/*.ts'] }],
  ['Glob', { pattern: '*.ts', path: 'src' }, { kind: 'list', path: '/repo/src', globs: ['**/*.ts'] }],
  ['Grep', { pattern: 'a', glob: '*.{js,ts}', '-i': true }, { globs: ['**/*.{js,ts}'], ignoreCase: true }],
  ['Grep', { pattern: 'a', glob: '*.js,*.ts' }, expect.not.objectContaining({ globs: expect.anything() })],
  ['Grep', { pattern: 'a\\nb', multiline: true }, { kind: 'unseen', writes: false }],
  ['Grep', { pattern: '[[:upper:]]' }, { kind: 'unseen', writes: false }],
  ['Read', null, { kind: 'read', path: '/repo' }],
  ['NotebookEdit', {}, { kind: 'unseen', writes: true }],
] as const)('%s with %j', ([tool, input, access]) => {
  expect(accessesOf(tool, input, '/repo')).toMatchObject([access]);
});
