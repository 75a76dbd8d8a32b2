import { readFileSync } from 'node:fs';
import { isTasukiError, messageOf, TasukiError, type SourceLocation } from '@tasuki/run-contracts';
import * as z from 'zod';
import { unlessMissing } from './error-code.ts';
import { hintAtSystemLimit } from '../system-limits.ts';
import { parseJsonAs } from '../text/parse-json.ts';

export interface Versioned {
  /** As a message calls it, such as "checkpoint". */
  name: string;
  /** The newest that this release reads. */
  version: number;
  /** Default: `version`. */
  versionKey?: string;
}

/** A kind of file that holds one JSON object. */
export interface StoredFormat<T> extends Versioned {
  schema: z.ZodType<T>;
  /** What to do about a damaged one. */
  remedy: string;
}

/** Given as a string, the encoding makes Node build an object for each file, which shows over thousands. */
const AS_TEXT = { encoding: 'utf8' } as const;

const fieldsSchema = z.record(z.string(), z.unknown());

/** `undefined` if there is no such file. Throws `newer_format` or `damaged_record`. */
export function readStored<T>(format: StoredFormat<T>, file: string): T | undefined {
  const text = readRecord(format, file, () => readFileSync(file, AS_TEXT))?.replace(/^\uFEFF/, '');
  if (text === undefined) return undefined;
  const value = parseJsonAs(format.schema, text);
  if (value !== undefined) return value;
  throw newerFormat(format, text, { file }) ?? damaged(format, { file }, faultIn(text, format.schema));
}

/** What a person who mends the file needs to know. */
function faultIn(text: string, schema: z.ZodType): string | undefined {
  const value = parseJsonAs(z.unknown(), text);
  if (value === undefined) return text.trim() === '' ? 'it is empty' : 'it is not valid JSON';
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  return issue && [z.core.toDotPath(issue.path), issue.message].filter(Boolean).join(': ');
}

/** `undefined` if there is no such file. Throws `damaged_record` if it cannot be read. */
export function readStoredBytes(format: { name: string; remedy: string }, file: string): Buffer | undefined {
  return readRecord(format, file, () => readFileSync(file));
}

function readRecord<T>(format: { name: string; remedy: string }, file: string, read: () => T): T | undefined {
  try {
    return unlessMissing(read);
  } catch (cause) {
    throw new TasukiError('damaged_record', `the ${format.name} cannot be read: ${messageOf(cause)}`, {
      location: { file },
      hint: hintAtSystemLimit(messageOf(cause)) ?? format.remedy,
      cause,
    });
  }
}

/** For a glance at a record whose own task or job will name the fault, so that the others go on. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isTasukiError(error) && ['damaged_record', 'newer_format'].includes(error.code)) return undefined;
    throw error;
  }
}

/** For a reader that forgives damage, since it has a way to do without. */
export function refuseNewer(format: Versioned, text: string, location: SourceLocation): void {
  const fault = newerFormat(format, text, location);
  if (fault) throw fault;
}

/** The refusal, if the text is a JSON object of a later version, whatever else it holds. */
export function newerFormat(
  format: Versioned,
  text: string,
  location: SourceLocation,
): TasukiError | undefined {
  const version = parseJsonAs(fieldsSchema, text)?.[format.versionKey ?? 'version'];
  return typeof version === 'number' && version > format.version
    ? tooNew(format, version, location)
    : undefined;
}

export function tooNew({ name, version }: Versioned, found: number, location?: SourceLocation): TasukiError {
  return new TasukiError(
    'newer_format',
    `the ${name} has the newer format version ${found}, and this Tasuki reads up to ${version}`,
    { location, hint: 'Upgrade Tasuki.' },
  );
}

export function damaged(
  format: { name: string; remedy: string },
  location: SourceLocation,
  fault?: string,
): TasukiError {
  return new TasukiError('damaged_record', `the ${format.name} is damaged${fault ? `: ${fault}` : ''}`, {
    location,
    hint: format.remedy,
  });
}
