import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { listWorkflows } from '@tasuki/operations';
import { readText } from '@tasuki/run-system';
import type { WorkflowSource } from '@tasuki/workflow-runner';
import { MAX_SCRIPT_BYTES } from '@tasuki/workflow-sandbox';
import type { Session } from '../../session.ts';

/** A script's path wins over a name, and a name over some other file that happens to bear it. */
export async function sourceOf({ cwd, env, stdin }: Session, target: string): Promise<WorkflowSource> {
  if (target === '-') return { script: await readText(stdin, 'standard input', MAX_SCRIPT_BYTES) };
  const found = statSync(resolve(cwd, target), { throwIfNoEntry: false });
  if (/^\.{0,2}\/|\.[cm]?[jt]s$/.test(target)) return { scriptPath: target };
  if (!found || found.isDirectory()) return { name: target };
  const { workflows } = await listWorkflows({ cwd, env });
  return workflows.some(({ name }) => name === target) ? { name: target } : { scriptPath: target };
}
