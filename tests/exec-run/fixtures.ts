import { cleanEnvironment } from '@tasuki/test-kit';
import { onTestFinished, vi } from 'vitest';

export function agent(nickname: string, fields: object = {}) {
  return {
    nickname,
    display_name: nickname,
    type: 'agent',
    roles: [],
    command: `run ${nickname}`,
    ...fields,
  };
}

export function rosterOf(...members: object[]) {
  return { version: 1, members };
}

export function task(fields: object = {}) {
  return { id: 'T-WEB-faq-010', schedule_file: 'web.yaml', fifo_rank: 1, critical_first_rank: 1, ...fields };
}

/** What the process prints from now until the test ends. */
export function captureOutput() {
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    const spy = vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      output[stream] += String(text);
      return true;
    });
    onTestFinished(() => spy.mockRestore());
  }
  return output;
}

/** The old API reads the process's own folder and environment, so a test replaces both. */
export function enter(folder: string): void {
  const [cwd, env] = [process.cwd(), process.env];
  process.env = cleanEnvironment();
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(cwd);
    process.env = env;
    process.exitCode = undefined;
  });
}
