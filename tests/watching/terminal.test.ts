import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cliPath, eventually } from '@tasuki/test-kit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { project, script } from '../workflows/project.ts';

const ESCAPE = '\u001b';
const COLOUR = `${ESCAPE}[36m`;

/** Runs a workflow under util-linux's `script`, whose one call is held until `release`. */
async function inTerminal(body: string, extra: Record<string, string>) {
  let release = () => {};
  const held = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  const p = await project({ 'w.js': script(body) }, () => held);
  const command = `/bin/stty cols 80 rows 24; exec node "$CLI" workflow run w.js`;
  const env = { ...p.env, TERM: 'xterm-256color', SHELL: '/bin/sh', CLI: cliPath, ...extra };
  const child = spawn('/usr/bin/script', ['-qec', command, '/dev/null'], { cwd: p.cwd, env });
  onTestFinished(() => void child.kill());
  const terminal = { output: '', release, mock: p.mock, stdin: child.stdin, ended: once(child, 'close') };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (terminal.output += text));
  return terminal;
}

describe.runIf(process.platform === 'linux')('in a terminal', () => {
  test('the live view makes way for a question, and is gone at the end', async () => {
    const terminal = await inTerminal(`await agent('a'); await ask('Ship it?'); return 'shipped';`, {});
    await eventually(() => terminal.output.includes('0/1 calls'));
    expect(terminal.output).toContain(COLOUR);
    terminal.release();
    await eventually(() => terminal.output.includes('Type your answer'));
    // Long enough for several frames, were any drawn.
    await new Promise((resolve) => setTimeout(resolve, 400));
    expect(terminal.output).toMatch(/give it later:\s*$/);
    terminal.stdin.write('yes\n');
    expect(await terminal.ended).toEqual([0, null]);
    expect(terminal.output.slice(terminal.output.lastIndexOf('shipped'))).not.toContain(ESCAPE);
  });

  test('NO_COLOR keeps the view, without colour', async () => {
    const terminal = await inTerminal(`await agent('a');`, { NO_COLOR: '1' });
    await eventually(() => terminal.output.includes('0/1 calls'));
    terminal.release();
    await terminal.ended;
    expect(terminal.output).not.toMatch(/\[\d+m/);
  });

  test('CI gets plain lines', async () => {
    const terminal = await inTerminal(`await agent('a');`, { CI: 'true' });
    terminal.release();
    await terminal.ended;
    expect(terminal.output).toContain('  started a');
    expect(terminal.output).not.toContain(ESCAPE);
  });
});
