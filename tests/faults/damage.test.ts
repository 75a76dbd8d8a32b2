import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, git, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { task, taskProject } from '../tasks/project.ts';
import { script } from '../workflows/project.ts';

type Project = ReturnType<typeof taskProject>;

const NEWER = /has the newer format version 99, and this Tasuki reads up to [12]/;

/** How a file is harmed, and what must then be said of it. */
const HARMS = {
  cut: { said: /is damaged/, edit: (text: string) => `${text.slice(0, text.length / 2)}\n` },
  // What some file systems leave after a power cut.
  zeroed: { said: /is damaged/, edit: (text: string) => `${'\0'.repeat(text.length)}\n` },
  newer: { said: NEWER, edit: (text: string) => text.replace(/("v(ersion)?": ?)\d+/, '$199') },
  unreadable: { said: /cannot be read: EISDIR/, edit: undefined },
};
type Harm = keyof typeof HARMS;

/** Harms each file under the runs folder whose path matches, and gives the function that restores them. */
function harm({ cwd }: Project, pattern: RegExp, how: Harm) {
  const runsDir = join(cwd, '.tasuki/runs');
  const paths = readdirSync(runsDir, { recursive: true, encoding: 'utf8' }).filter((path) =>
    pattern.test(path),
  );
  expect(paths, String(pattern)).not.toEqual([]);
  const saved = paths.map(
    (path) => [join(runsDir, path), readFileSync(join(runsDir, path), 'utf8')] as const,
  );
  const { edit } = HARMS[how];
  for (const [file, text] of saved) {
    rmSync(file);
    if (edit) writeFileSync(file, edit(text));
    else mkdirSync(file);
  }
  return () => {
    for (const [file, text] of saved) {
      rmSync(file, { recursive: true });
      writeFileSync(file, text);
    }
  };
}

async function expectRefusal(p: Project, pattern: RegExp, how: Harm, ...command: string[]) {
  const restore = harm(p, pattern, how);
  const { code, stdout, stderr } = await p.run(...command);
  restore();
  const said = stdout + stderr;
  expect([code, said], `${how} ${pattern}`).toEqual([1, expect.stringMatching(HARMS[how].said)]);
  expect(said).toContain('.git/tasuki-runs/');
  expect(said).not.toMatch(/This is a bug|^\s+at /m);
}

/** A workflow with one call paid for, one question answered and one open. */
async function pauseWorkflow(p: Project): Promise<string> {
  const body = `await agent('$ echo paid >>"$SIDE/paid"'); return [await ask('One?'), await ask('Two?')];`;
  writeFiles(p.side, { 'main.js': script(body) });
  const { runId } = JSON.parse((await p.run('workflow', 'run', join(p.side, 'main.js'), '--json')).stdout);
  const journal = join(p.cwd, '.tasuki/runs', runId, 'journal.jsonl');
  const unanswered = readFileSync(journal);
  expect((await p.run('runs', 'answer', runId, 'yes')).code).toBe(75);
  // As after a kill between the answer and its record, so that only its file holds it.
  writeFileSync(journal, unanswered);
  return runId;
}

/** Its check fails until `mendCheck`, so that a task is left with its agent paid and its work not landed. */
function gatedProject(tasks: object[]) {
  const p = taskProject(tasks, {
    checks: { gate: 'test -z "$TASUKI_TASK_ID" -o -e "$SIDE/open"' },
    repairs: 0,
  });
  return { ...p, mendCheck: () => writeFiles(p.side, { open: '' }) };
}

test('a workflow’s damaged or newer file is named, and once it is restored nothing is paid for again', async () => {
  const p = taskProject([]);
  const runId = await pauseWorkflow(p);
  const resume = ['workflow', 'resume', runId];

  for (const how of ['zeroed', 'newer', 'unreadable'] as const)
    await expectRefusal(p, /journal\.jsonl$/, how, ...resume);
  await expectRefusal(p, /scripts\/.*js$/, 'cut', ...resume);
  for (const how of ['cut', 'newer'] as const) await expectRefusal(p, /answers\/.*json$/, how, ...resume);
  for (const file of ['lock/owner.json', 'processes/TASUKI_TREE_0123456789abcdef']) {
    writeFiles(join(p.cwd, '.tasuki/runs', runId), { [file]: '{"version":99}' });
    expect(await p.run(...resume), file).toMatchObject({ code: 1, stderr: expect.stringMatching(NEWER) });
    // One that is only damaged is cleared by the next runner.
    writeFiles(join(p.cwd, '.tasuki/runs', runId), { [file]: '{"vers' });
  }

  // These only repeat the journal.
  harm(p, /summary\.json$|events\.jsonl$/, 'zeroed');
  expect((await p.run(...resume)).code).toBe(75);
  expect(await p.run('runs', 'answer', runId, 'no')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/yes[^]*no/),
  });
  expect(readFileSync(join(p.side, 'paid'), 'utf8')).toBe('paid\n');
});

test('a task’s damaged or newer file is named, and once it is restored the agent is not paid again', async () => {
  const p = gatedProject([task('a')]);
  await p.runAll();
  p.mendCheck();
  const resume = ['exec', 'resume', '--task', 'a'];

  for (const how of ['cut', 'newer', 'unreadable'] as const)
    await expectRefusal(p, /checkpoint\.json$/, how, ...resume);
  for (const how of ['cut', 'newer'] as const) await expectRefusal(p, /_claim_.*json$/, how, ...resume);
  await expectRefusal(p, /_claim_.*json$/, 'zeroed', 'exec', 'validate');

  const publication = '.tasuki/runs/locks/merge/publish.json';
  for (const [text, said] of [
    ['{"vers', /is damaged/],
    ['{"version":99}', NEWER],
  ] as const) {
    writeFiles(p.cwd, { [publication]: text });
    expect(await p.run(...resume)).toMatchObject({ code: 1, stdout: expect.stringMatching(said) });
  }
  rmSync(join(p.cwd, publication));

  expect((await p.run(...resume)).code).toBe(0);
  expect([p.starts(), p.landed()]).toEqual([['a'], ['a']]);
});

test('damaged runs break neither the lists, nor the page, nor other tasks', async () => {
  const p = gatedProject([
    task('events'),
    task('checkpoint'),
    task('sound'),
    task('waiting', { needs: ['events'] }),
  ]);
  const runId = await pauseWorkflow(p);
  for (const id of ['events', 'checkpoint']) await p.run('exec', 'run', '--task', id);
  await p.run('task', 'Do it once');
  await p.run('exec', 'unblock', '--task', 'checkpoint', '--by', 'bot', '--msg', 'again');
  p.mendCheck();
  const page = await openPage(p);
  const files = /_events_claim_|checkpoint\/checkpoint\.json$|one-off\/|\.jsonl$|summary\.json$/;

  for (const how of ['cut', 'newer', 'unreadable'] as const) {
    const restore = harm(p, files, how);
    const [list, status, show] = await Promise.all([
      p.run('runs', 'list', '--json'),
      p.run('exec', 'status', '--json'),
      p.run('runs', 'show', 'events'),
    ]);
    expect([list.code, status.code, show.code], list.stderr + status.stderr + show.stderr).toEqual([0, 0, 0]);
    const { said } = HARMS[how];
    expect(list.stderr).toMatch(said);
    expect(JSON.parse(list.stdout).runs).toContainEqual(expect.objectContaining({ runId }));
    const unreadable = { state: 'blocked', reason: expect.stringMatching(said) };
    expect(JSON.parse(status.stdout).tasks).toMatchObject([
      unreadable,
      {},
      { state: 'todo' },
      {},
      unreadable,
    ]);
    // The page answers from its last reading for a moment.
    await expect
      .poll(async () => (await page('overview')).problems, { timeout: 40_000 })
      .toContainEqual(expect.objectContaining({ message: expect.stringMatching(said) }));
    expect(await page('tasks')).toHaveLength(5);
    restore();
  }

  harm(p, files, 'cut');
  const { code, stdout, stderr } = await p.runAll();
  expect([code, p.landed()]).toEqual([1, ['sound']]);
  for (const name of ['checkpoint', 'task event', 'stored task'])
    expect(stdout + stderr).toContain(`the ${name} is damaged`);
});

test('a landing of a newer format is refused, and not run again', async () => {
  const p = taskProject([task('a')]);
  git(p.cwd, 'commit', '--allow-empty', '--message', 'Do a\n\nTasuki-Task: a\nTasuki-Format: 99');
  expect(await p.runAll()).toMatchObject({ code: 1, stderr: expect.stringMatching(NEWER) });
  expect(p.starts()).toEqual([]);
});

async function openPage(p: Project) {
  const { output } = p.start('ui');
  await eventually(() => output.stdout.includes('\n'));
  const { origin, hash } = new URL(output.stdout);
  const headers = { authorization: `Bearer ${hash.replace('#token=', '')}` };
  return async (path: string) => JSON.parse(await (await fetch(`${origin}/api/${path}`, { headers })).text());
}
