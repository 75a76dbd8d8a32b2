import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, git, modelMock, runCli, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { FIXTURES, type Fixture } from './fixtures.ts';
import { restoreSnapshot } from './snapshot.ts';

const names = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.yaml'),
);

test.for(names)('%s is opened and finished, and nothing finished runs again', async (name) => {
  const fixture: Fixture = parse(readFileSync(join(FIXTURES, name), 'utf8'));
  const mock = await modelMock({ reply: ({ prompt }) => ({ text: `answer to ${prompt}` }) });
  const log = join(tempFolder({ ran: '' }), 'ran');
  const place = { cwd: restoreSnapshot(fixture), env: cleanEnvironment({ ...mock.env, RAN: log }) };
  const tasuki = async (...args: string[]) => {
    const { code, stdout, stderr } = await runCli(args, place);
    expect(code, stdout + stderr).toBe(0);
    expect(stdout + stderr).not.toMatch(/damaged|newer format/);
    return stdout;
  };

  const runIds = Object.keys(fixture.files).flatMap(
    (path) => /([^/]+)\/events\.jsonl$/.exec(path)?.[1] ?? [],
  );
  expect(runIds).not.toEqual([]);
  for (const runId of runIds) expect(await tasuki('runs', 'show', runId, '--json')).toContain(runId);

  let printed = '';
  for (const args of fixture.commands) printed = await tasuki(...args);
  const ran = [...mock.requests.map(({ prompt }) => prompt), ...readFileSync(log, 'utf8').split('\n')];
  expect(ran.filter(Boolean).toSorted()).toEqual(fixture.left);
  if (fixture.result) expect(JSON.parse(printed).result).toEqual(fixture.result);
  if (fixture.landed) {
    const marks = git(place.cwd, 'log', '--format=%(trailers:key=Tasuki-Task,valueonly)', 'main');
    expect(marks.split(/\s+/).filter(Boolean).toSorted()).toEqual(fixture.landed);
  }
});
