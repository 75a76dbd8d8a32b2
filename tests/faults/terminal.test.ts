import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliPath, eventually } from '@tasuki/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { fanOut, project } from '../workflows/project.ts';

test.runIf(process.platform === 'linux')(
  'a run whose terminal closes stops in order, and does not abort',
  async () => {
    const { cwd, env, mock, json } = await project({ 'main.js': fanOut(1) }, () => ({ hang: true }));
    // The shell outlives the terminal, to pass the signal on and to note how the run ends.
    const command = `node "$CLI" workflow run main.js </dev/tty & run=$!
trap 'kill -HUP $run' HUP; wait $run; wait $run; echo $? >code.new; mv code.new code`;
    const terminal = spawn('/usr/bin/script', ['-qc', command, '/dev/null'], {
      cwd,
      env: { ...env, SHELL: '/bin/sh', CLI: cliPath },
    });
    onTestFinished(() => void terminal.kill());
    await eventually(() => mock.requests.length === 1);

    terminal.kill('SIGKILL');
    await eventually(() => existsSync(join(cwd, 'code')));
    expect(readFileSync(join(cwd, 'code'), 'utf8')).toBe('130\n');
    expect((await json('runs', 'list')).value.runs).toMatchObject([{ status: 'cancelled' }]);
  },
);
