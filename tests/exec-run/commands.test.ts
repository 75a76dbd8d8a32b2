import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as api from '@tasuki/exec-run';
import { tryLock } from '@tasuki/run-system';
import { git, specDojoProject, tempFolder, type SpecDojoSample } from '@tasuki/test-kit';
import { Command } from 'commander';
import { expect, onTestFinished, test } from 'vitest';
import { captureOutput, enter } from './fixtures.ts';

/** Runs a caller's own program, in a sample project. */
function callersProgram(sample?: SpecDojoSample) {
  const root = specDojoProject(sample);
  enter(root);
  const run = async (...args: string[]) => {
    const program = new Command('mine');
    const exec = program.command('exec');
    api.registerRunCommand(exec);
    api.registerResumeCommand(exec);
    api.registerCycleCommand(exec);
    api.registerSlotsCommand(exec);
    await program.parseAsync(['exec', ...args], { from: 'user' });
    return process.exitCode;
  };
  return { root, run, output: captureOutput() };
}

test.each([[['run', '--auto']], [['cycle']]])('%o lands a task before parseAsync returns', async (args) => {
  const { root, run } = callersProgram();
  const listeners = () => [process.listenerCount('SIGINT'), process.stdout.listenerCount('error')];
  const [before, events] = [listeners(), join(tempFolder(), 'events.jsonl')];

  expect(await run(...args, '--events', events)).toBeUndefined();

  expect(git(root, 'show', 'HEAD:docs/faq.md')).toContain('Written by solo for T-WEB-faq-010.');
  expect(readFileSync(events, 'utf8')).toContain('task_ended');
  expect(listeners()).toEqual(before);
});

test.each([
  [['run', '--auto', '--task', 'T'], 'Specify either --auto or a manual target, not both.'],
  [['resume', '--due', '--task', 'T'], 'Specify either --due or --task, not both.'],
  [['cycle', '--if-busy', 'queue'], '--if-busy must be "skip", "wait", or "fail": queue'],
  [['slots', '--project', 'other'], 'Unknown --project value: other'],
])('%o is refused through process.exitCode', async (args, message) => {
  const { run, output } = callersProgram();
  expect(await run(...args)).toBe(1);
  expect(output.stdout).toContain(message);
});

test('a running parent validation holds a slot of the pool that the report reads', async () => {
  // The check's repository borrows the objects of the checkout's.
  const slot = '"$(cat .git/objects/info/alternates)/../../execution/exec/.locks/parent-validation/slot-1"';
  const { run, output } = callersProgram({
    execDefaults: { pipeline: { parent_validations: ['typecheck'] } },
    files: { 'package.json': JSON.stringify({ scripts: { typecheck: `test -d ${slot}` } }) },
  });
  expect(await run('run', '--auto'), output.stderr).toBeUndefined();
});

test('slots prints the report of formatExecSlotsReport', async () => {
  const { root, run, output } = callersProgram();
  await run('slots');
  expect(output.stdout).toBe(api.formatExecSlotsReport(join(root, 'execution'), {}));
  expect(output.stdout).toBe(
    'max concurrent runs: 4\nexec run (primary): 0/1\nexec run (--join): 0/3\nregister lifecycle: 0/1\n',
  );
});

test('formatExecSlotsReport lists each pool with its live holders', async () => {
  const execution = tempFolder();
  const claims = {
    'exec-run.lock': { actor: 'exec-run', shareable: true },
    'provider-codex/slot-2': { actor: 'provider:codex', label: 'T executor' },
  };
  for (const [path, claim] of Object.entries(claims)) {
    const { lock } = await tryLock(join(execution, 'exec/.locks', path), claim);
    onTestFinished(() => lock?.release());
  }
  const report = api.formatExecSlotsReport(execution, {
    run: { max_concurrent_runs: 2 },
    pipeline: { parent_validations: ['typecheck'] },
    providers: {
      custom: { max_concurrency: -1 },
      codex: { max_concurrency: 2 },
      claude: { max_concurrency: 1 },
    },
  });
  expect(report.replace(/since [\dTZ:.-]+/g, 'since THEN')).toBe(`max concurrent runs: 2
exec run (primary): 1/1
  exec-run (pid ${process.pid}, since THEN, joinable)
exec run (--join): 0/1
register lifecycle: 0/1
provider claude: 0/1
provider codex: 1/2
  slot-2: provider:codex T executor (pid ${process.pid}, since THEN)
parent validations: 0/1
`);
});
