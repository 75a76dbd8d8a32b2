import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import { suggest, type Project } from '@tasuki/run-options';
import {
  flag,
  listOf,
  mapping,
  numeric,
  readYamlFile,
  text,
  wordsOf,
  type YamlFile,
} from '@tasuki/run-options/yaml';
import { listFolder } from '@tasuki/run-system';
import * as z from 'zod';
import { namesIn } from './template.ts';

const snakeCase = z.string().regex(/^[a-z][a-z0-9_]*$/);

const inputSchema = mapping({
  type: z.enum(['string', 'integer', 'boolean', 'list']),
  description: text.optional(),
  required: flag.optional(),
  default: z
    .union([z.string(), z.number(), z.boolean(), z.array(text)], 'must be a value or a list')
    .optional(),
  enum: listOf(text).optional(),
  minimum: numeric(z.int()).optional(),
  maximum: numeric(z.int()).optional(),
  from_checkpoint: text.optional(),
  resolve: z.literal('git_head').optional(),
  git_revision: flag.optional(),
}).refine(
  ({ type, minimum, maximum }) => type === 'integer' || (minimum ?? maximum) === undefined,
  'only an integer can have a minimum or a maximum',
);

const subject = {
  owner: text.optional(),
  targets: listOf(text).optional(),
  paths: listOf(text).optional(),
  /** Later versions of SpecDojo review a job's work. Such a file is read, and the key is not used. */
  review: z.unknown().optional(),
};

const agentTaskSchema = mapping({
  ...subject,
  mode: z.enum(['edit', 'review']),
  description: text,
  agent: z
    .preprocess(
      (value) => (typeof value === 'string' ? { executor: value } : value),
      mapping({ executor: text, reporter: text.optional() }),
    )
    .optional(),
  capabilities: wordsOf(text).optional(),
  proficiency: z.enum(['low', 'normal', 'high', 'expert']).optional(),
}).refine(({ targets = [], paths = [] }) => targets.length + paths.length > 0, 'needs targets or paths');

const commandTaskSchema = mapping({
  ...subject,
  mode: z.literal('command'),
  command: text,
  precondition: mapping({
    command: text,
    skip_when: z.union([z.literal('empty-output'), numeric(z.int().min(0).max(255))], {
      error: 'must be "empty-output", or an exit code from 0 to 255',
    }),
  }).optional(),
  analysis: mapping({ agent: text, description: text }).optional(),
});

const jobSchema = mapping({
  id: z
    .string()
    .regex(/^job-[a-z0-9][a-z0-9-]*$/, 'must be "job-" and then small letters, digits or hyphens'),
  name: text,
  description: text.optional(),
  inputs: z.record(snakeCase, inputSchema, { error: nameError }).default({}),
  task: z.discriminatedUnion('mode', [agentTaskSchema, commandTaskSchema]),
  run: mapping({ idempotency_key: text }),
  checkpoint: mapping({
    values: z.record(snakeCase, text, { error: nameError }),
    advance_on: wordsOf(z.enum(['succeeded', 'noop'])).default(['succeeded', 'noop']),
  }).optional(),
});

export type JobInput = z.infer<typeof inputSchema>;
export type Job = z.infer<typeof jobSchema>;

/** Reads the job's definition. Every fault that it could have at run time is named now, with its line. */
export async function readJob({ jobsDir }: Project, id: string): Promise<Job> {
  if (jobsDir === undefined)
    throw new TasukiError('invalid_config', 'the project has no jobs', {
      hint: 'Set jobs_path in its config.',
    });
  const names = listFolder(jobsDir).filter((name) => /\.ya?ml$/.test(name));
  const idOf = (name: string): string => name.replace(/\.ya?ml$/, '');
  const [name, twin] = names.filter((candidate) => idOf(candidate) === id);
  if (name === undefined) {
    throw new TasukiError('not_found', `unknown job "${id}"`, {
      hint:
        names.length > 0
          ? suggest(id.replace(/^(job-)?/, 'job-'), names.map(idOf))
          : `Define one as job-NAME.yaml in ${jobsDir}.`,
    });
  }
  const location = { file: join(jobsDir, name) };
  if (twin)
    throw new TasukiError('invalid_config', `${twin} defines the same job`, {
      location,
      hint: 'Remove one.',
    });

  const file = await readYamlFile(location.file, jobSchema);
  if (file.value.id !== id)
    throw new TasukiError('invalid_config', `id must be the file's name, "${id}"`, {
      location: file.locate(['id']),
    });
  checkPlaceholders(file);
  return file.value;
}

function checkPlaceholders({ value: job, locate }: YamlFile<Job>): void {
  const known = [
    'job_id',
    'project_id',
    'scheduled_at',
    ...Object.keys(job.inputs).map((name) => `inputs.${name}`),
    ...Object.keys(job.checkpoint?.values ?? {}).map((name) => `checkpoint.${name}`),
  ];
  const check = (value: unknown, path: string[]): void => {
    if (typeof value === 'object' && value !== null)
      for (const [key, child] of Object.entries(value)) check(child, [...path, key]);
    const unknown = typeof value === 'string' && namesIn(value).find((name) => !known.includes(name));
    if (!unknown) return;
    throw new TasukiError('invalid_config', `unknown placeholder {{${unknown}}} in ${path.join('.')}`, {
      location: locate(path),
      hint: suggest(unknown, known),
    });
  };
  check({ task: job.task, run: job.run, checkpoint: job.checkpoint }, []);
}

function nameError({ code }: { code?: string }): string | undefined {
  return code === 'invalid_key' ? 'a name must be in snake_case' : undefined;
}
