import { join } from 'node:path';
import type { Evidence } from '@tasuki/run-contracts';
import { parseJsonAs } from '@tasuki/run-system';
import * as z from 'zod';
import { readRecord } from './records/record-file.ts';
import type { TaskRun } from './task-run.ts';

const names = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

/** Whether something that the executor says of a command keeps its work from landing. */
export function blocks(run: TaskRun, { command, status, reason }: Evidence['validations'][number]): boolean {
  const { checks, rules } = run.pipeline.settings;
  // Where the runner has the same command as a check, the runner's result counts.
  const checked = new Set(checks.map((check) => check.command.trim()));
  if (checked.has(command)) return false;
  if (!rules?.strictEvidence) return status === 'failed';
  if (status === 'not_applicable') return !reason || existsInProject(run, command) === true;
  if (status !== 'not_run') return status === 'failed';
  return !stepsOf(command).every((step) => checked.has(step)) && existsInProject(run, command) !== false;
}

function stepsOf(command: string): string[] {
  return command
    .split('&&')
    .map((step) => step.trim())
    .flatMap((step) => (step === 'npm test' ? ['npm run test:unit', 'npm run test:integration'] : step));
}

/** `undefined` for a command that names neither an npm script nor an npx package. */
function existsInProject({ folders }: TaskRun, command: string): boolean | undefined {
  const script = /^npm (?:run(?:-script)? (?:-\S+ )*(\S+)|(test)\b)/.exec(command)?.slice(1).find(Boolean);
  const tool = /^npx (?:-\S+ )*(@?[^\s@]+)/.exec(command)?.[1];
  const manifest = parseJsonAs(manifestSchema, readRecord(join(folders.project, 'package.json')) ?? '{}');
  if (script) return Object.hasOwn(manifest?.scripts ?? {}, script);
  return tool ? Object.hasOwn({ ...manifest?.dependencies, ...manifest?.devDependencies }, tool) : undefined;
}
