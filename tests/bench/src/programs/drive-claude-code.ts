// Prints the `Cost` of a fan-out in Claude Code. It is a program so that the mock can share a network namespace with it.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModelMock } from '@tasuki/test-kit/model-mock';
import { assertEchoed, CONCURRENCY, writeFanOut } from '../fan-out.ts';
import { measureProgram } from '../measure.ts';

const PROMPT = 'Run the workflow.';

const [claude = '', count, home = ''] = process.argv.slice(2);
const calls = Number(count);
const cwd = mkdtempSync(join(home, 'work-'));
const scriptPath = writeFanOut(cwd, calls);

const mock = await startModelMock({
  reply: ({ prompt }) =>
    prompt === PROMPT
      ? { tools: [['Workflow', { scriptPath }]] }
      : // Claude Code puts a preamble before the script's prompt.
        { text: `echo:${/call \d+$/.exec(prompt)?.[0]}` },
});
const env = {
  PATH: '/usr/bin:/bin',
  HOME: home,
  TMPDIR: home,
  ANTHROPIC_API_KEY: 'dummy-bench-key',
  ANTHROPIC_BASE_URL: mock.url,
  CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS: `${CONCURRENCY}`,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
};
const { stdout: _, ...cost } = await measureProgram([claude, '-p', PROMPT, '--allowedTools', 'Workflow'], {
  cwd,
  env,
});
await mock.close();

const record = readdirSync(home, { recursive: true, encoding: 'utf8' }).find((path) =>
  /workflows\/wf_[\w-]+\.json$/.test(path),
);
assert.ok(record, 'Claude Code left no record of the workflow');
assertEchoed(readFileSync(join(home, record), 'utf8'), calls);
console.log(JSON.stringify(cost));
