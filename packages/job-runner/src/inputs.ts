import { findCommit } from '@tasuki/repo-integration';
import { TasukiError } from '@tasuki/run-contracts';
import { suggest, type Project } from '@tasuki/run-options';
import { flag } from '@tasuki/run-options/yaml';
import type { Job, JobInput } from './definition.ts';

export type InputValue = string | number | boolean | string[];

interface Sources {
  /** Each as `key=value`. */
  given: readonly string[];
  checkpoint: Readonly<Record<string, string>>;
  project: Project;
}

/** Takes each input from the command line, else the checkpoint, else git, else its default. */
export async function resolveInputs(job: Job, sources: Sources): Promise<Record<string, InputValue>> {
  const given = parseGiven(job, sources.given);
  const checkpoint = new Map(Object.entries(sources.checkpoint));
  const inputs: Record<string, InputValue> = {};
  for (const [name, input] of Object.entries(job.inputs)) {
    const stated = given.get(name) ?? (checkpoint.get(input.from_checkpoint ?? '') || undefined);
    const isHead = stated === undefined && input.resolve === 'git_head';
    const raw = isHead ? 'HEAD' : (stated ?? input.default);
    if (input.required && String(raw ?? '') === '')
      throw new TasukiError('invalid_input', `${job.id} needs the input "${name}"`, {
        hint: `Add --input ${name}=VALUE.`,
      });
    if (raw === undefined) continue;
    const value = convert(name, input, raw);
    inputs[name] =
      isHead || input.git_revision ? await commitOf(name, String(value), sources.project) : value;
  }
  return inputs;
}

function parseGiven({ id, inputs }: Job, pairs: readonly string[]): Map<string, string> {
  const given = new Map<string, string>();
  for (const pair of pairs) {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined || value === undefined)
      throw new TasukiError('invalid_input', `--input cannot be "${pair}"`, {
        hint: 'Write it as key=value.',
      });
    if (!Object.hasOwn(inputs, name))
      throw new TasukiError('invalid_input', `${id} has no input "${name}"`, {
        hint: suggest(name, Object.keys(inputs)),
      });
    if (given.has(name)) throw new TasukiError('invalid_input', `the input "${name}" is given twice`);
    given.set(name, value);
  }
  return given;
}

function convert(name: string, input: JobInput, raw: InputValue): InputValue {
  const text = String(raw);
  const refuse = (hint: string): never => {
    throw new TasukiError('invalid_input', `the input "${name}" cannot be "${text}"`, { hint });
  };
  const value = ((): InputValue => {
    switch (input.type) {
      case 'string':
        return text;
      case 'list':
        return Array.isArray(raw)
          ? raw
          : text
              .split(',')
              .map((part) => part.trim())
              .filter(Boolean);
      case 'boolean':
        return flag.safeParse(text).data ?? refuse('Give true or false.');
      case 'integer': {
        const { minimum = -Infinity, maximum = Infinity } = input;
        const number = /^[-+]?\d{1,15}$/.test(text) ? Number(text) : refuse('Give a whole number.');
        if (number < minimum) refuse(`Give at least ${minimum}.`);
        return number > maximum ? refuse(`Give at most ${maximum}.`) : number;
      }
    }
  })();
  const stranger = [value].flat().find((part) => input.enum?.includes(String(part)) === false);
  return stranger === undefined ? value : refuse(suggest(String(stranger), input.enum ?? []));
}

async function commitOf(name: string, revision: string, { checkout, env }: Project): Promise<string> {
  const commit = await findCommit(checkout, env, revision);
  if (commit) return commit;
  throw new TasukiError('invalid_input', `the input "${name}" names no commit: "${revision}"`, {
    hint: `Add --input ${name}=REVISION.`,
  });
}
