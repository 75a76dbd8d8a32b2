import { TasukiError, type JsonObject, type Permission } from '@tasuki/run-contracts';
import { explainIssue } from '@tasuki/run-options/yaml';
import * as z from 'zod';

/** The options that every verb takes. They are only for display. */
export const displayOptions = { label: z.unknown().optional(), phase: z.unknown().optional() };

/** A misspelt `paths` or `checks` must not pass for none, so an unknown option is refused. */
export function parseOptions<T>(verb: string, schema: z.ZodType<T>, options: JsonObject): T {
  const parsed = schema.safeParse(options, { reportInput: true });
  if (parsed.success) return parsed.data;
  const { message, hint } = explainIssue(parsed.error.issues);
  throw new TasukiError('invalid_input', `in the options of ${verb}(), ${message}`, { hint });
}

export function notAllowed(
  subject: string,
  missing: readonly Permission[],
  granted: readonly Permission[],
): TasukiError {
  const names = `${missing.join(' and ')} permission${missing.length > 1 ? 's' : ''}`;
  return new TasukiError('invalid_input', `${subject} needs the ${names}`, {
    hint: `Run it with --allow ${[...granted, ...missing].toSorted().join(',')}.`,
  });
}
