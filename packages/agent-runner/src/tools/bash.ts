import { describeEnd, isKey, OutputTail, runCommand, succeeded, withoutVariables } from '@tasuki/run-system';
import * as z from 'zod';
import { tellRefusals } from './confinement.ts';
import { defineTool, MAX_TOOL_OUTPUT } from './tool.ts';

const ROOM_FOR_NOTES = 1_000;

export const bashTool = defineTool({
  name: 'Bash',
  description:
    'Runs a command in a new shell in the working folder. Whatever it starts is ended when it returns.',
  input: z.object({
    command: z.string(),
    timeout: z.number().min(1).max(3_600_000).default(600_000).describe('In milliseconds'),
  }),
  run: async ({ command, timeout }, { cwd, folders, env, commands, recordDir }, signal) => {
    const tail = new OutputTail(MAX_TOOL_OUTPUT - ROOM_FOR_NOTES);
    const end = await runCommand(commands, {
      purpose: 'shell',
      argv: ['bash', '-c', command],
      cwd,
      folders,
      env: withoutVariables(env, isKey),
      timeoutMs: timeout,
      signal,
      recordDir,
      onOutput: (text) => tail.write(text),
    });
    const refusal = end.kind === 'exited' && end.refused ? `[${tellRefusals(end.refused)}]\n` : '';
    // First, since the end of a result that is too long is cut off.
    const output = `${refusal}${tail.truncated ? '[cut: this is the end of the output]\n' : ''}${tail.text}`;
    if (!succeeded(end)) throw new Error(`The command ${describeEnd(end)}.\n${output}`);
    return output;
  },
});
