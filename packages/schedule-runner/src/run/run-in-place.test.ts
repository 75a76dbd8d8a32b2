import { noUsage, type RunAgent } from '@tasuki/run-contracts';
import { openProject, parseExecRun } from '@tasuki/run-options';
import { cleanEnvironment, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { runInPlace } from './run-in-place.ts';

const REPORT = {
  schema_version: 1,
  mode: 'edit',
  summary: ['Tidied.'],
  changed_files: [],
  handoff: [],
  approach: 'Tidying.',
};

test('a plan whose reporter met a limit goes on without its executor, and a finished one runs anew', async () => {
  const root = tempRepository({
    '.tasuki/config.yaml': 'agents: { maker: { command: x }, scribe: { command: x } }\nreporter: scribe\n',
    'plan.md': 'Tidy up.\n',
  });
  const project = await openProject(root, cleanEnvironment());
  const { target, ...mode } = parseExecRun({ plan: 'plan.md' }, project, Date.now());
  if (target.kind !== 'in-place') throw new Error('not in place');
  const calls: string[] = [];
  const runAgent: RunAgent = async ({ candidates }) => {
    const counted = { agent: candidates[0]!.name, usage: noUsage, launches: 1 };
    if (counted.agent === 'maker') writeFiles(root, { 'tidy.txt': String(calls.length) });
    return calls.push(counted.agent) === 2
      ? { ...counted, status: 'limited', provider: 'scribe', message: 'Out of tokens' }
      : { ...counted, status: 'answered', value: REPORT };
  };
  const run = async () => (await runInPlace(project, { ...mode, target }, { runAgent })).outcomes[0]?.status;

  expect([await run(), await run(), await run()]).toEqual(['deferred', 'done', 'done']);
  expect(calls).toEqual(['maker', 'scribe', 'scribe', 'maker', 'scribe']);
});
