import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { TasukiError } from '@tasuki/run-contracts';
import type { Answer, Calls } from './blocking-child.ts';

/** The built file, whether this one is built or not. */
const CHILD = fileURLToPath(new URL('../../dist/register/blocking-child.js', import.meta.url));

/** The old API is synchronous and the product's git code is not, so a child process runs it. */
export function callBlocking<Name extends keyof Calls>(
  name: Name,
  ...args: Parameters<Calls[Name]>
): Awaited<ReturnType<Calls[Name]>> {
  const output = execFileSync(process.execPath, [CHILD], {
    input: JSON.stringify({ name, args }),
    // The caller's own loaders and debugger are not meant for the child.
    env: { ...process.env, NODE_OPTIONS: undefined },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const answer = JSON.parse(output) as Answer<Awaited<ReturnType<Calls[Name]>>>;
  if ('fault' in answer) throw new TasukiError(answer.fault.code, answer.fault.message, answer.fault);
  return answer.value;
}
