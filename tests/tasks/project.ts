import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cleanEnvironment,
  git,
  runCli,
  startCli,
  tempFolder,
  tempRepository,
  type FileTree,
} from '@tasuki/test-kit';

/** It runs the line of its prompt that starts with "$ ", or else writes a file named after its task. */
const AGENT = `#!/bin/sh
command=$(sed -n 's/^\\$ //p' | head -n 1)
echo "$TASUKI_TASK_ID" >>"$SIDE/starts"
eval "\${command:-echo done >$TASUKI_TASK_ID.txt}"
`;

/** A command that holds its task until the test makes the file `go` in the side folder. */
export const HOLD = 'echo $$ >"$SIDE/held"; until [ -e "$SIDE/go" ]; do sleep 0.05; done';

export function taskProject(tasks: object[] | string, config: object = {}, files: FileTree = {}) {
  const side = tempFolder({ 'agent.sh': AGENT, starts: '' });
  const cwd = tempRepository({
    'README.md': '# Sample\n',
    '.tasuki/config.yaml': JSON.stringify({
      agents: { bot: { command: join(side, 'agent.sh') } },
      ...config,
    }),
    '.tasuki/tasks.yaml': typeof tasks === 'string' ? tasks : JSON.stringify({ tasks }),
    ...files,
  });
  const env = cleanEnvironment({ SIDE: side });
  const run = (...args: string[]) => runCli(args, { cwd, env });
  return {
    cwd,
    env,
    side,
    run,
    start: (...args: string[]) => startCli(args, { cwd, env }),
    runAll: (...flags: string[]) => run('exec', 'run', '--auto', '--loop', ...flags),
    /** The tasks whose agent was started, in order. */
    starts: () => readFileSync(join(side, 'starts'), 'utf8').split('\n').filter(Boolean),
    landed: () =>
      git(cwd, 'log', '--reverse', '--format=%(trailers:key=Tasuki-Task,valueonly)', 'main')
        .split(/\s+/)
        .filter(Boolean),
    states: async (folder = cwd) => {
      const { tasks: listed } = JSON.parse((await run('-C', folder, 'exec', 'status', '--json')).stdout);
      return Object.fromEntries(listed.map(({ id, state }: { id: string; state: string }) => [id, state]));
    },
  };
}

export const task = (id: string, more: object = {}) => ({ id, prompt: `Do ${id}`, ...more });
export const shell = (id: string, command: string, more: object = {}) => ({
  id,
  prompt: `Do ${id}\n$ ${command}`,
  ...more,
});
