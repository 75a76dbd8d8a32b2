import { isJsonObject } from '@tasuki/run-contracts';
import { tooNew } from '@tasuki/run-system';
import * as z from 'zod';
import { suggest } from '../suggest.ts';

interface Explanation {
  path: readonly PropertyKey[];
  message: string;
  hint?: string;
  /** The key at the end of `path` is absent. */
  missing?: boolean;
}

const VERSION_KEYS = new Set<unknown>(['version', 'v']);

const TYPE_WORDS: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
  string: 'text',
};

/** Puts a schema's complaint in the words of someone who is editing the file. */
export function explainIssue(issues: readonly z.core.$ZodIssue[]): Explanation {
  // A later format may differ in any way, so its other faults mean nothing.
  const [newer] = issues.flatMap((issue) => explainNewerVersion(issue) ?? []);
  if (newer) return newer;
  // A misspelt key also shows up as a missing one, and the spelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (!issue) return { path: [], message: 'is not valid' };
  const { path } = issue;
  const subject = z.core.toDotPath(path) || 'the file';

  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const within = path.length > 0 ? ` in ${subject}` : '';
    return { path: [...path, key], message: `unknown key "${key}"${within}`, hint: issue.message };
  }
  if (issue.code === 'invalid_value') return explainChoice(path, subject, issue.input, issue.values);
  if (
    issue.code === 'invalid_union' &&
    issue.discriminator &&
    'options' in issue &&
    isJsonObject(issue.input)
  )
    return explainChoice(path, subject, issue.input[issue.discriminator], issue.options ?? []);
  // A word or a mapping: what was typed shows which was meant.
  if (issue.code === 'invalid_union' && issue.message === 'Invalid input') {
    const meant = issue.errors.at(isJsonObject(issue.input) ? -1 : 0) ?? [];
    return explainIssue(meant.map((inner) => ({ ...inner, path: [...path, ...inner.path] })));
  }
  if (issue.code === 'too_big' && issue.origin === 'number')
    return { path, message: `${subject} must be at most ${issue.maximum}` };
  if (issue.code === 'invalid_format' && issue.format === 'date')
    return { path, message: `${subject}: must be a date such as "2027-01-31"` };
  if (issue.code === 'invalid_type') {
    const expected = TYPE_WORDS[issue.expected] ?? issue.expected;
    if (issue.input === undefined)
      return { path, message: `${subject} is missing`, hint: `Give it ${expected}.`, missing: true };
    const hint = issue.expected === 'string' ? 'Put quotes around it.' : undefined;
    return { path, message: `${subject} must be ${expected}`, hint };
  }
  return { path, message: `${subject}: ${issue.message}` };
}

function explainNewerVersion(issue: z.core.$ZodIssue): Explanation | undefined {
  if (issue.code !== 'invalid_value' || !VERSION_KEYS.has(issue.path.at(-1))) return undefined;
  const [found, version] = [issue.input, issue.values.at(-1)];
  if (typeof found !== 'number' || typeof version !== 'number' || found < version) return undefined;
  const { message, hint } = tooNew({ name: 'file', version }, found);
  return { path: issue.path, message, hint };
}

function explainChoice(
  path: Explanation['path'],
  subject: string,
  input: unknown,
  choices: readonly unknown[],
): Explanation {
  const typed = typeof input === 'string' ? input : (JSON.stringify(input) as string | undefined);
  const hint = suggest(typed ?? '', choices.map(String));
  return typed === undefined
    ? { path, message: `${subject} is missing`, hint, missing: true }
    : { path, message: `${subject} cannot be "${typed}"`, hint };
}
