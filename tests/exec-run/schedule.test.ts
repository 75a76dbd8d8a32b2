import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as api from '@tasuki/exec-run';
import { specDojoProject, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { captureOutput, enter, task } from './fixtures.ts';

const STRATEGY = `
phase_sets:
  draft: [{ id: write, task_suffix: "010" }]
  final: [{ id: polish, task_suffix: "010" }, { id: review, task_suffix: "020" }]
owner_rules:
  - { local_ids: [faq, moved] }
  - { local_ids: [guide], phase_set: final }
  - { local_ids: [api], phase_set: draft, phase_sets: { cycles: 2, sequence: [final, { phase_set: draft }] } }
  - { phase_set: draft }
`;

function phaseMaps() {
  return api.buildTaskPhaseMap(
    tempFolder({
      'sch-strategy-a.yaml': STRATEGY,
      'sch-strategy-b.yaml': 'phase_sets: [',
      'sub/sch-strategy-c.yml':
        'phase_sets: {}\ndefault_phase_set: final\nowner_rules: [{ local_ids: [moved] }]',
    }),
  );
}

test('buildTaskPhaseMap follows the precedence of phase sets, and skips what it cannot use', () => {
  const { localIdToPhaseSets, phaseSetSuffixToId } = phaseMaps();
  expect(Object.fromEntries(localIdToPhaseSets)).toEqual({
    faq: ['draft', 'final'],
    guide: ['final'],
    api: ['final', 'draft'],
    moved: ['final'],
  });
  expect(Object.fromEntries(phaseSetSuffixToId)).toEqual({
    'draft:010': 'write',
    'final:010': 'polish',
    'final:020': 'review',
  });
});

test.each([
  [{ phase_set: 'x', phase_id: 'y' }, ['', 'x', 'y']],
  [{ local_id: 'faq' }, ['faq', 'draft', 'write']],
  [{ local_id: 'faq', id: 'T-WEB-faq-020-C02' }, ['faq', 'final', 'review']],
  [{ local_id: 'faq', phase_set: 'final' }, ['faq', 'final', 'polish']],
  [{ local_id: 'faq', phase_set: 'draft', phase_suffix: '020' }, null],
  [{ local_id: 'unknown' }, null],
  [{}, null],
])('resolveTaskPhaseContext of %o is %o', (fields, found) => {
  const { localIdToPhaseSets, phaseSetSuffixToId } = phaseMaps();
  expect(api.resolveTaskPhaseContext(task(fields), localIdToPhaseSets, phaseSetSuffixToId)).toEqual(
    found && { localId: found[0], phaseSet: found[1], phaseId: found[2] },
  );
});

test.each([
  ['T', 'doing', 'maker', undefined],
  [
    'T',
    'doing',
    'other',
    'task is being worked on by another actor: maker (a human may override with --force)',
  ],
  ['X', 'doing', 'maker', 'task not found in schedule: X'],
  ['G', 'doing', 'maker', 'cannot complete non-task node: G'],
  ['T', 'todo', 'maker', 'task not started: T'],
  ['T', 'blocked', 'maker', 'task is blocked: T'],
  ['T', 'done', 'maker', 'task already done: T'],
  ['T', 'cancelled', 'maker', 'task cancelled: T'],
])('checkCompletionBeforeIntegration of %s, %s, by %s', (id, state, actor, reason) => {
  const nodes = new Map(Object.entries({ T: { kind: 'task' }, G: { kind: 'gate' } }));
  const tasks = { [id]: { state, last_by: 'maker' } };
  expect(api.checkCompletionBeforeIntegration({ nodes }, { tasks }, id, actor)).toEqual({
    ok: !reason,
    reason,
  });
});

test('pipelineRecoveryMeta leaves out empty values', () => {
  expect(api.pipelineRecoveryMeta({ stage: 'integrate', runId: '' })).toStrictEqual({
    pipeline_stage: 'integrate',
  });
  expect(
    api.pipelineRecoveryMeta({ stage: 'reporter', evidenceRef: 'e', stateRef: 's', runId: 'r' }),
  ).toEqual({
    pipeline_stage: 'reporter',
    evidence_ref: 'e',
    pipeline_state_ref: 's',
    pipeline_run_id: 'r',
  });
});

test('resolveClaimingActor says when it resumes with the actor of a task in progress', () => {
  const output = captureOutput();
  const doing = { state: 'doing', last_by: 'maker' };
  expect(api.resolveClaimingActor(doing, 'solo')).toEqual({ actor: 'solo', resumed: false });
  expect(api.resolveClaimingActor({ ...doing, state: 'blocked' }, undefined)).toEqual({ resumed: false });
  expect(api.resolveClaimingActor(doing, undefined)).toEqual({ actor: 'maker', resumed: true });
  expect(output.stdout).toBe('  Resuming with claiming actor: maker\n');
});

test('loadRosterForExecutionPath gives the people and then the agents of the matching project', () => {
  const root = specDojoProject();
  enter(join(root, 'docs'));
  const names = api
    .loadRosterForExecutionPath(join(root, 'execution'))
    ?.members.map(({ nickname }) => nickname);
  expect(names).toEqual(['kim', 'solo', 'maker', 'scribe']);
  expect(api.loadRosterForExecutionPath(join(root, 'other'))).toBeNull();
  rmSync(join(root, 'pm-members.yaml'));
  expect(() => api.loadRosterForExecutionPath(join(root, 'execution'))).toThrow('members_path not found');
  process.chdir(tempFolder());
  expect(api.loadRosterForExecutionPath(join(root, 'execution'))).toBeNull();
});

/** Rebuilds a schedule in which track `a` is outdated, and `b` and `c` are missing. */
async function rebuild(dryRun: boolean, buildTrack: (track: string) => boolean) {
  const names = ['strategy-c', 'strategy-b', 'strategy-a', 'track-a'];
  const folder = tempFolder(Object.fromEntries(names.map((name) => [`sch-${name}.yaml`, ''])));
  utimesSync(join(folder, 'sch-track-a.yaml'), 1, 1);
  let written = '';
  const write = (text: string) => void (written += text);
  const result = await api.rebuildStaleGeneratedTracksForCycle(folder, 'shop', dryRun, { buildTrack, write });
  return { ...result, written };
}

test('rebuildStaleGeneratedTracksForCycle stops at the first track that fails', async () => {
  expect(await rebuild(false, (track) => track !== 'b')).toEqual({
    status: 'failure',
    tracks: ['a', 'b'],
    written: `[cycle] step 3/5: rebuild stale schedule track sch-strategy-a.yaml (outdated)
[cycle] step 3/5: rebuild stale schedule track sch-strategy-b.yaml (missing)
[cycle] schedule build failed for track b — aborting auto step\n`,
  });
});

test('rebuildStaleGeneratedTracksForCycle builds nothing in a dry run', async () => {
  expect(await rebuild(true, () => false)).toEqual({
    status: 'success',
    tracks: ['a', 'b', 'c'],
    written: expect.stringContaining(
      '\n  [dry-run] specdojo schedule build --track c --force --project shop\n',
    ),
  });
});

test('rebuildStaleGeneratedTracksForCycle builds real tracks by default, and is silent with none stale', async () => {
  const root = specDojoProject();
  enter(root);
  const output = captureOutput();
  const run = (project = 'shop') =>
    api.rebuildStaleGeneratedTracksForCycle(join(root, 'schedule'), project, false);
  expect(await run()).toEqual({ status: 'not-needed', tracks: [] });
  expect(output.stdout).toBe('');

  rmSync('schedule/sch-track-web.yaml');
  expect(await run('unknown')).toEqual({ status: 'failure', tracks: ['web'] });
  expect(output.stderr).toContain('Unknown --project value: unknown');
  expect(await run()).toEqual({ status: 'success', tracks: ['web'] });
  expect(readFileSync('schedule/sch-track-web.yaml', 'utf8')).toContain('local_id: faq');
});
