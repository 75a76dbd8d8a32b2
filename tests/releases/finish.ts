import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, git, modelMock, runCli, tempFolder } from '@tasuki/test-kit';
import { expect } from 'vitest';
import type { Fixture } from './fixtures.ts';
import { restoreSnapshot } from './snapshot.ts';
import { serveLaunches } from './workers.ts';

/** Restores a fixture, runs its commands with the built CLI or with `program`, and checks all that it promises. */
export async function finishFixture(fixture: Fixture, program?: string): Promise<void> {
  const mock = await modelMock({ reply: ({ prompt }) => ({ text: `answer to ${prompt}` }) });
  const log = join(tempFolder({ ran: '' }), 'ran');
  const cwd = restoreSnapshot(fixture);
  const place = { cwd, env: cleanEnvironment({ ...mock.env, RAN: log, AGENT_LOG: log }), program };
  if (fixture.launches) place.env.TEMPORAL_ADDRESS = await serveLaunches(fixture.launches, place);
  const tasuki = async (...args: string[]) => {
    const { code, stdout, stderr } = await runCli(args, place);
    expect(code, `${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
    expect(stdout + stderr).not.toMatch(/damaged|newer format|sent anew/);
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
    // A branch for review has the trailer too, so only the target's own commits count.
    const marks = git(cwd, 'log', '--first-parent', '--format=%(trailers:key=Tasuki-Task,valueonly)', 'main');
    expect(marks.split(/\s+/).filter(Boolean).toSorted()).toEqual(fixture.landed);
  }
  if (fixture.inReview) {
    const listed = await tasuki('register', 'list', '--status', 'review');
    expect(listed.match(/PJR-\w+/g)).toEqual(fixture.inReview);
  }
  if (fixture.jobRuns) expect(jobRunsOf(cwd)).toEqual(fixture.jobRuns);
  for (const [path, text] of Object.entries(fixture.written ?? {}))
    expect(readFileSync(join(cwd, path), 'utf8'), path).toBe(text);
  if (fixture.launches) expect(git(cwd, 'for-each-ref', 'refs/tasuki/calls/')).toBe('');
}

export function jobRunsOf(root: string): Record<string, string> {
  const folder = join(root, '.tasuki/runs/jobs/runs');
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return Object.fromEntries(
    names.map((name) => [name, JSON.parse(readFileSync(join(folder, name), 'utf8')).state]),
  );
}
