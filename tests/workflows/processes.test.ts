import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, isAlive, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { project, runIdIn, script } from './project.ts';

/** A project whose agent is a shell script, which may note process ids in the file $PIDS. */
async function withAgent(shell: string, body = `return agent('work');`) {
  const file = join(tempFolder({ pids: '' }), 'pids');
  const made = await project({
    'main.js': script(body),
    '.tasuki/config.yaml': 'agents: { bot: { command: exec ./bot.sh } }',
    'bot.sh': `#!/bin/sh\nPIDS='${file}'\n${shell}\n`,
  });
  return { ...made, pids: () => readFileSync(file, 'utf8').split('\n').filter(Boolean).map(Number) };
}

test('Ctrl-C: a message, agents ended, locks freed, and the command to resume', async () => {
  const { cwd, start, tasuki, pids } = await withAgent(
    `[ -s "$PIDS" ] && printf finished && exit\ntrap '' TERM\nsleep 600 &\nprintf '%s\\n' $$ $! >"$PIDS"\nwait`,
  );
  const runner = start('workflow', 'run', 'main.js');
  await eventually(() => pids().length === 2);
  const stopped = await runner.kill('SIGINT');

  const runId = runIdIn(stopped);
  expect(stopped.code).toBe(130);
  expect(stopped.stderr).toContain('Stopping: ending any agents.');
  expect(stopped.stderr).toContain(`cancelled. To go on: tasuki workflow resume ${runId}`);
  expect(pids().filter(isAlive)).toEqual([]);
  expect(existsSync(join(cwd, '.tasuki/runs', runId, 'lock'))).toBe(false);
  expect(await tasuki('workflow', 'resume', runId)).toMatchObject({ code: 0, stdout: 'finished\n' });
});

test('Ctrl-C stops while (true) {}', async () => {
  const { start } = await project({ 'main.js': script(`while (true) {}`) });
  const runner = start('workflow', 'run', 'main.js');
  await eventually(() => runner.output.stderr.includes('Running'));
  expect((await runner.kill('SIGINT')).code).toBe(130);
});

test('the runner is killed while an agent works; a resume never puts two agents in one worktree', async () => {
  // An agent at work keeps a mark in its folder, and takes it away when it is told to end.
  const { start, json, pids } = await withAgent(
    `[ -e busy ] && printf 'two agents' && exit
    [ -e begun ] && printf 'alone in the same worktree' && exit
    trap 'rm busy; exit' TERM
    touch busy begun
    exec >/dev/null 2>&1
    sleep 600 &
    echo $$ >"$PIDS"
    wait`,
    `return agent('work', { isolation: 'worktree' });`,
  );
  const runner = start('workflow', 'run', 'main.js');
  await eventually(() => pids().length === 1);
  const runId = runIdIn(await runner.kill('SIGKILL'));
  expect(pids().filter(isAlive)).toHaveLength(1);

  const { value, stderr } = await json('workflow', 'resume', runId);
  expect(value.result).toBe('alone in the same worktree');
  expect(pids().filter(isAlive)).toEqual([]);
  expect(stderr).toMatch(new RegExp(`Kept the changed worktree .*, on branch worktree-${runId}-1`));
});

test('an agent prints 600 MB: memory stays flat, and the log is capped and says so', async () => {
  // The agent is a child of the runner, and so can read the runner's peak memory where there is /proc.
  const { cwd, json } = await withAgent(
    `yes 'a line of noise from a busy agent' | head -c 600000000 >&2\nawk '/VmHWM/ { print $2 }' /proc/$PPID/status || echo 0`,
  );
  const { code, value } = await json('workflow', 'run', 'main.js');
  expect(code).toBe(0);
  expect(Number(value.result) / 1024).toBeLessThan(400);

  const log = join(cwd, '.tasuki/runs', value.runId, 'calls/1.log');
  expect(statSync(log).size).toBeLessThan(11 * 2 ** 20);
  expect(readFileSync(log, 'utf8').slice(-100)).toContain('log capped');
});
