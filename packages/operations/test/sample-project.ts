import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cleanEnvironment,
  eventually,
  tempFolder,
  tempRepository,
  writeFiles,
  type FileTree,
} from '@tasuki/test-kit';

/** It runs the line of its prompt that starts with "$ ", or else writes a file. `hold` lasts until `release`. */
const AGENT = `#!/bin/sh
hold() { touch "$SIDE/held"; until [ -e "$SIDE/go" ]; do sleep 0.05; done; }
command=$(sed -n 's/^\\$ //p' | head -n 1)
echo "$TASUKI_TASK_ID" >>"$SIDE/starts"
eval "\${command:-echo done >$TASUKI_TASK_ID.txt}"
`;

export function sampleProject(tasks: object[], config: object = {}, files: FileTree = {}) {
  const side = tempFolder({ 'agent.sh': AGENT, starts: '' });
  const cwd = tempRepository({
    '.tasuki/config.yaml': JSON.stringify({
      agents: { bot: { command: join(side, 'agent.sh') } },
      ...config,
    }),
    '.tasuki/tasks.yaml': JSON.stringify({ tasks }),
    ...files,
  });
  const lines = (name: string) => readFileSync(join(side, name), 'utf8').split('\n').filter(Boolean);
  return {
    place: { cwd, env: cleanEnvironment({ SIDE: side }) },
    lines,
    starts: () => lines('starts'),
    whenHeld: () => eventually(() => existsSync(join(side, 'held'))),
    release: () => writeFiles(side, { go: '' }),
  };
}

export const task = (id: string, command = '', more: object = {}) => ({
  id,
  prompt: `Do ${id}${command && `\n$ ${command}`}`,
  ...more,
});

export const script = (body: string) => ({
  script: `export const meta = { name: 'sample', description: 'A sample' };\n${body}`,
});
