import { join } from 'node:path';
import * as api from '@tasuki/exec-run';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { captureOutput, enter } from './fixtures.ts';

const INDEX = JSON.stringify({ version: 1, entries: { faq: 'docs/faq.md' } });

function document(specdojo: object, body = 'Write it.\n\n'): string {
  return `---\n${JSON.stringify({ specdojo })}\n---\n\n${body}`;
}

test('expandPromptRefs puts paths for known ids outside code, and names the others', () => {
  const folder = tempFolder({ 'index.json': INDEX });
  const output = captureOutput();
  const kept = '`[[faq]]` [[a]] [[b]]\n```\n[[faq]]\n```';
  expect(api.expandPromptRefs(`[[faq]] [[faq|FAQ]] ${kept}`, join(folder, 'index.json'))).toBe(
    `docs/faq.md docs/faq.md ${kept}`,
  );
  expect(api.expandPromptRefs('[[faq]]', join(folder, 'absent.json'))).toBe('[[faq]]');
  expect(output.stderr).toBe('Unresolved ID reference(s): a, b\n');
});

test('loadPrompt gives the whole plan, expanded by the index at the root', () => {
  const root = tempFolder({
    '.specdojo/specdojo.config.json': '{}',
    '.specdojo/doc-index.json': INDEX,
    'execution/exec/plans/A-plan.md': document({}, 'Read [[faq]].\n'),
    'execution/exec/plans/B-plan.md': '',
  });
  enter(join(root, 'execution'));
  expect(['A', 'B', 'C'].map((id) => api.loadPrompt(join(root, 'execution'), id))).toEqual([
    document({}, 'Read docs/faq.md.\n'),
    null,
    null,
  ]);
});

test.each([
  [document({ task_id: 'T', targets: [' a ', 'a', '', 'b'] }), ['x'], 'declared', ['a', 'b']],
  [document({ targets: ['a'] }), ['x ', ' ', 'x'], 'initial-changes', ['x']],
  ['---\nspecdojo: [\n---\n', undefined, 'none', []],
])('resolveResumedCoverageTargets: %#', (plan, paths, source, targets) => {
  expect(api.resolveResumedCoverageTargets(plan, paths)).toEqual({ source, targets });
});

test('buildExecutorPrompt follows the plan with the rules, the validations and the envelope', () => {
  const prompt = api.buildExecutorPrompt('Write it. \n\n', ['typecheck', { id: 'test-unit', repo: 'api' }]);
  expect(prompt).toMatch(/^Write it\.\n\n---\n\n# Pipeline executor stage instructions\n/);
  for (const words of [
    'Leave both alone',
    'Do not commit',
    'backticks',
    '`requires_human`',
    '`not_applicable`',
  ])
    expect(prompt).toContain(words);
  expect(prompt).toContain('- typecheck: `npm run typecheck`\n- api:test-unit: `npm run test:unit`');
  expect(prompt).toMatch(/<specdojo_executor_evidence>\n.*\n<\/specdojo_executor_evidence>\n$/);
  expect(prompt).not.toContain('target_coverage');
  expect(() => api.buildExecutorPrompt('', ['deploy'])).toThrow(
    'Unknown parent validation id in exec-defaults: deploy',
  );
});

test('buildExecutorPrompt tells a resumed executor what it owes, whatever coverageSource says', () => {
  const options = {
    resumed: true,
    coverageSource: 'none',
    initialChangeTargets: ['first.md'],
    existingChanges: ['changed.md'],
    resumeHandoff: ['The hook refused.'],
  };
  const prompt = api.buildExecutorPrompt('Write it.', [], options);
  for (const words of [
    'lower bound',
    '"target_coverage":[{"target":"first.md"',
    'changed.md',
    'The hook refused.',
  ])
    expect(prompt).toContain(words);
  const declared = api.buildExecutorPrompt(document({ task_id: 'T', targets: ['shop:faq'] }), [], options);
  expect(declared).toContain('"target":"shop:faq"');
  expect(declared).not.toContain('first.md');
});

const SCAFFOLD = {
  id: 'shop:xer-t',
  type: 'exec-result',
  task_id: 'T',
  mode: 'edit',
  status: 'in_progress',
  project_id: 'shop',
  plan_ref: 'exec/plans/T-plan.md',
  started_at: '2026-01-05T03:10:00.000Z',
};

test.each([
  ['filled', document(SCAFFOLD), ['edit', SCAFFOLD, { ...SCAFFOLD, status: 'blocked' }], false],
  ['with an edit marker', document(SCAFFOLD, '_TODO_: 変更したファイル'), ['edit'], true],
  ['with a review marker', document(SCAFFOLD, '- verdict: _TODO_'), ['review'], true],
  ['with the other mode’s marker', document(SCAFFOLD, '- verdict: _TODO_'), ['edit'], false],
  ['with an empty field', document({ ...SCAFFOLD, task_id: '' }), ['edit'], true],
  ['changed since the launch', document({ ...SCAFFOLD, status: 'complete' }), ['edit', SCAFFOLD], true],
  ['unlike the original', document(SCAFFOLD), ['edit', SCAFFOLD, { ...SCAFFOLD, agent: 'a' }], true],
  ['deleted', undefined, ['edit', SCAFFOLD], true],
  ['never written', undefined, ['edit'], false],
])('downgradeUnfilledResult of a result that is %s', (_, text, args, unfilledBlock) => {
  const path = join(tempFolder(text ? { 'result.md': text } : {}), 'result.md');
  expect(api.downgradeUnfilledResult('success', path, ...args)).toEqual({
    result: unfilledBlock ? 'failure' : 'success',
    unfilledBlock,
  });
  expect(api.downgradeUnfilledResult('rate_limit', path, ...args)).toEqual({
    result: 'rate_limit',
    unfilledBlock: false,
  });
});
