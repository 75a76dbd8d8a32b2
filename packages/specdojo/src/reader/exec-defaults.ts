import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { mapping, numeric, text, type YamlFile } from '@tasuki/run-options/yaml';
import type { Layout } from './config.ts';
import { filesBelow, invalid, readData } from './files.ts';

/** The npm script that each parent validation runs. A project cannot supply other commands. */
export const VALIDATION_SCRIPTS: ReadonlyMap<string, string> = new Map([
  ['validate-schema', 'validate:schema'],
  ['typecheck', 'typecheck'],
  ['test-unit', 'test:unit'],
  ['test-integration', 'test:integration'],
  ['lint-ts', 'lint:ts'],
  ['lint-fm', 'lint:fm'],
  ['lint-md', 'lint:md'],
]);

const seconds = numeric(z.number().min(0));
const countOrNothing = numeric(z.int().min(1)).optional().catch(undefined);
const parameters = z.record(z.string(), z.record(z.string(), z.coerce.string())).optional();

const detectionSchema = z.object({
  exit_codes: z.array(numeric(z.int())).optional(),
  stderr_patterns: z.array(text).optional(),
  stderr_requires_nonzero_exit: z.boolean().optional(),
});

const policySchema = z.object({
  on_critical: z
    .object({
      retry: z
        .object({
          max_attempts: numeric(z.int().min(1)),
          initial_wait_seconds: seconds,
          backoff_multiplier: numeric(z.number().min(1)),
          max_wait_seconds: seconds,
        })
        .optional(),
    })
    .optional(),
  cooldown_seconds: z.record(z.string(), seconds).optional(),
});

const limitBlocks = {
  rate_limit_detection: detectionSchema.optional(),
  rate_limit_policy: policySchema.optional(),
};

const providerSchema = z.object({
  command_template: z.string().optional(),
  command_params: z
    .object({ by_mode: parameters, by_proficiency: parameters, by_nickname: parameters })
    .optional(),
  max_concurrency: countOrNothing,
  ...limitBlocks,
});

export const execDefaultsSchema = z.object({
  pipeline: z
    .object({
      parent_validations: z.array(z.union([z.string(), mapping({ id: text, repo: text })])).optional(),
      parent_validation_concurrency: numeric(z.int().min(1)).optional(),
    })
    .optional(),
  run: z.object({ max_concurrent_runs: countOrNothing, register_execution: text.optional() }).optional(),
  providers: z.record(z.string(), providerSchema.optional()).optional(),
  ...limitBlocks,
});
/** The content of `exec-defaults.yaml`. */
export type ExecDefaults = z.infer<typeof execDefaultsSchema>;

export type ValidationEntry = string | { id: string; repo: string };

/** A file that the flag names must exist: without it, the roster's real agents would run. */
export function readExecDefaults(layout: Layout, flagged: string | undefined): ExecDefaults {
  const file = execDefaultsFileOf(layout, flagged);
  const defaults = file === undefined ? {} : checkedDefaults(readData(file, execDefaultsSchema));
  return { ...defaults, rate_limit_policy: defaults.rate_limit_policy ?? policyOfStrategies(layout) };
}

export function execDefaultsFileOf(layout: Layout, flagged: string | undefined): string | undefined {
  const usual = [layout.execDefaultsFile, join(layout.root, '.specdojo/exec-agent.yaml')];
  return flagged === undefined ? usual.find((path) => existsSync(path)) : resolve(flagged);
}

export function validationLabel(entry: ValidationEntry): string {
  return typeof entry === 'string' ? entry : `${entry.repo}:${entry.id}`;
}

export function checkedDefaults({
  value,
  locate,
}: Pick<YamlFile<ExecDefaults>, 'value' | 'locate'>): ExecDefaults {
  const execution = value.run?.register_execution ?? 'in-place';
  if (execution !== 'in-place' && execution !== 'worktree') {
    invalid(
      `run.register_execution in exec-defaults must be "in-place" or "worktree": ${execution}`,
      locate(['run', 'register_execution']),
    );
  }
  const labels = new Set<string>();
  for (const [index, entry] of (value.pipeline?.parent_validations ?? []).entries()) {
    const place = locate(['pipeline', 'parent_validations', index]);
    const id = typeof entry === 'string' ? entry : entry.id;
    const label = validationLabel(entry);
    if (labels.has(label)) invalid(`Duplicate parent validation id in exec-defaults: ${label}`, place);
    if (!VALIDATION_SCRIPTS.has(id)) {
      const allowed = [...VALIDATION_SCRIPTS.keys()].join(', ');
      invalid(`Unknown parent validation id in exec-defaults: ${id} (allowed: ${allowed})`, place);
    }
    labels.add(label);
  }
  return value;
}

/** Early projects kept the policy in the execution folder, whose thousands of records need no search. */
function policyOfStrategies({ executionDir }: Layout): ExecDefaults['rate_limit_policy'] {
  return filesBelow(
    executionDir,
    /^exec-strategy-.*\.yaml$/,
    /^exec\/(events|evidence|plans|results|\.locks)$/,
  )
    .map((file) => readData(file, z.object(limitBlocks)).value.rate_limit_policy)
    .find(Boolean);
}
