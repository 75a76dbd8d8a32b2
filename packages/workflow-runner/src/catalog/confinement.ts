import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { followLinks, isInside } from '@tasuki/run-system';

/** Throws if the path leads outside the project, in the same words whether or not a file is there. */
export function confineScriptPath({ cwd, checkout, runsDir }: Project, scriptPath: string): void {
  const refusal = (reason: string): TasukiError =>
    new TasukiError('invalid_input', `the script path ${JSON.stringify(scriptPath)} ${reason}`, {
      hint: `Name a file in ${checkout}, or a saved workflow.`,
    });
  let real: string;
  try {
    real = followLinks(resolve(cwd, scriptPath));
  } catch (error) {
    throw refusal(`cannot be followed: ${messageOf(error)}`);
  }
  // In a linked worktree, run data lies outside the checkout.
  if (![checkout, followLinks(runsDir)].some((root) => isInside(root, real)))
    throw refusal('is outside the project');
  // Reading a named pipe would never end.
  if (statSync(real, { throwIfNoEntry: false })?.isFile() === false) throw refusal('is not a file');
}
