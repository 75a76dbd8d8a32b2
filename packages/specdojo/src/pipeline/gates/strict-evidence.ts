import { join } from 'node:path';
import { readRecord, type ValidationTest } from '@tasuki/pipeline-runner';
import type { StepContext } from '@tasuki/run-contracts';
import { parseJsonAs } from '@tasuki/run-system';
import * as z from 'zod';

const names = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

/** A check that the executor did not run blocks too, unless the runner has it or the project lacks it. */
export const blocksStrictly: ValidationTest = ({ command, status, reason }, context) => {
  if (status === 'not_applicable') return !reason || existsInProject(context, command) === true;
  if (status !== 'not_run') return status === 'failed';
  const checked = new Set(context.settings.checks.map((check) => check.command.trim()));
  return !stepsOf(command).every((step) => checked.has(step)) && existsInProject(context, command) !== false;
};

function stepsOf(command: string): string[] {
  return command
    .split('&&')
    .map((step) => step.trim())
    .flatMap((step) => (step === 'npm test' ? ['npm run test:unit', 'npm run test:integration'] : step));
}

/** `undefined` for a command that names neither an npm script nor an npx package. */
function existsInProject(context: StepContext, command: string): boolean | undefined {
  const script = /^npm (?:run(?:-script)? (?:-\S+ )*(\S+)|(test)\b)/.exec(command)?.slice(1).find(Boolean);
  const tool = /^npx (?:-\S+ )*(@?[^\s@]+)/.exec(command)?.[1];
  const manifest = parseJsonAs(
    manifestSchema,
    readRecord(join(context.folders().project, 'package.json')) ?? '{}',
  );
  if (script) return Object.hasOwn(manifest?.scripts ?? {}, script);
  return tool ? Object.hasOwn({ ...manifest?.dependencies, ...manifest?.devDependencies }, tool) : undefined;
}
