import { readLogs } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { oneLine, printable } from '../../render/text.ts';
import type { Session } from '../../session.ts';

export interface LogFlags {
  follow?: boolean;
}

/** Prints as `tail` does, with a heading whenever the output turns to another log. */
export async function showLogs(
  { cwd, print, tell }: Session,
  id: string | undefined,
  { follow, only }: LogFlags & { only?: string },
): Promise<number> {
  let hasLogs = false;
  let current: string | undefined;
  for await (const { path, title, text } of readLogs(id, { cwd, follow, only })) {
    hasLogs = true;
    if (text === '') continue;
    if (path !== current) print(`${current ? '\n' : ''}==> ${oneLine(title)} <==`);
    current = path;
    // Even in a pipe, which mostly ends at a terminal.
    print(printable(text).replace(/\n$/, ''));
  }
  if (!hasLogs) tell('The run has no logs.');
  return exitCodes.completed;
}
