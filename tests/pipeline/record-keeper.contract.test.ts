import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PipelineSettings, Task } from '@tasuki/run-contracts';
import { describe, expect, test } from 'vitest';
import { openTestAttempt } from '../../packages/pipeline-runner/test/attempt.ts';
import {
  crash,
  testProject,
  report,
  reporters,
  answer,
} from '../../packages/pipeline-runner/test/project.ts';
import { SCAFFOLD, trackedProject } from './tracked-project.ts';

const documents = { stem: 'one', plan: 'The plan.\n', result: SCAFFOLD };

const KEEPERS: { name: string; folder?: string; fields: Partial<Task>; lands: boolean }[] = [
  { name: 'ResultPage', fields: {}, lands: false },
  { name: 'DocumentRecords', folder: '.tasuki/runs', fields: { documents }, lands: false },
  { name: 'TrackedRecords', folder: 'execution', fields: { documents }, lands: true },
];

describe.for(KEEPERS)('RecordKeeper: $name', ({ name, folder, fields: own, lands }) => {
  const fields = { ...own, reporters };

  async function project() {
    const p = testProject();
    const records: PipelineSettings['records'] = {
      executionDir: join(p.repo, folder ?? ''),
      frontmatterKey: 'specdojo',
      runner: 'runner',
    };
    if (folder) p.settings.records = records;
    if (lands)
      p.settings.extensions = { openRecords: (await trackedProject()).settings.extensions!.openRecords };
    return p;
  }

  test('can begin twice, and has no result before the task has one', async () => {
    const { records } = (await openTestAttempt(await project(), { fields })).attempt;
    expect(records.constructor.name).toBe(name);
    expect((await records.begin())?.trim()).toBe((await records.begin())?.trim());
    expect(records.locate({ status: 'interrupted', stage: 'prepare' }).resultPath).toBeUndefined();
  });

  test('says why a task is blocked, with no secret, and no longer once it is done', async () => {
    const p = await project();
    p.env.DEPLOY_TOKEN = 'a-long-secret-value';
    const blocked = await p.run([{ ...crash, message: 'refused a-long-secret-value' }], fields);
    expect(readFileSync(blocked.resultPath!, 'utf8')).toMatch(/the executor failed: refused (?!a-long)/);

    const done = await p.run(['echo b >b.txt', answer(report)], fields);
    const text = readFileSync(done.resultPath!, 'utf8');
    expect(text).toContain('Wrote it.');
    expect(text).not.toContain('refused');
  });

  test('lands only files that it calls its own, never counts them as work, and leaves the checkout clean', async () => {
    const p = await project();
    const outcome = await p.run(['echo b >b.txt', answer(report)], fields);
    expect(outcome).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
    const { records } = (await openTestAttempt(p, { fields })).attempt;
    const [work, landedRecords] = [true, false].map((isWork) =>
      p.landed().filter((path) => !records.roleOf(path) === isWork),
    );
    expect([work, landedRecords!.length > 0]).toEqual([['a.txt', 'b.txt'], lands]);
    expect(p.git('status', '--porcelain')).toBe('');
    for (const path of Object.values(outcome.refs ?? {}))
      expect(existsSync(join(p.repo, path)), path).toBe(true);
  });
});
