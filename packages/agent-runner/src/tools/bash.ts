import { describeEnd, OutputTail, runCommand, succeeded } from '@tasuki/run-system';
import * as z from 'zod';
import { defineTool, MAX_TOOL_OUTPUT } from './tool.ts';

const PROVIDER_KEY = /^(ANTHROPIC|CLAUDE_CODE|OPENAI|CODEX)_\w*(KEY|TOKEN|HEADERS)$/;
const ROOM_FOR_NOTES = 1_000;

export const bashTool = defineTool({
  name: 'Bash',
  description:
    'Runs a command in a new shell in the working folder. Whatever it starts is ended when it returns.',
  input: z.object({
    command: z.string(),
    timeout: z.number().min(1).max(3_600_000).default(600_000).describe('In milliseconds'),
  }),
  run: async ({ command, timeout }, { cwd, env, commands, recordDir }, signal) => {
    const tail = new OutputTail(MAX_TOOL_OUTPUT - ROOM_FOR_NOTES);
    const end = await runCommand(commands, {
      purpose: 'shell',
      argv: ['bash', '-c', command],
      cwd,
      env: Object.fromEntries(Object.entries(env).filter(([name]) => !PROVIDER_KEY.test(name))),
      timeoutMs: timeout,
      signal,
      recordDir,
      onOutput: (text) => tail.write(text),
    });
    const output = `${tail.truncated ? '[cut: this is the end of the output]\n' : ''}${tail.text}`;
    if (!succeeded(end)) throw new Error(`The command ${describeEnd(end)}.\n${output}`);
    return output;
  },
});
