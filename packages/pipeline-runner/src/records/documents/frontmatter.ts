import { isDeepStrictEqual } from 'node:util';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import * as z from 'zod';

/** The fields that change as a run goes on. */
const LIFECYCLE = ['status', 'completed_at', 'block_reason'] as const;
const mappingSchema = z.record(z.string(), z.unknown());

export type Lifecycle = Partial<Record<(typeof LIFECYCLE)[number], string>>;

/** `body` under the frontmatter of `text`, whose lifecycle fields are replaced. */
export async function withLifecycle(
  text: string,
  key: string,
  fields: Lifecycle,
  body: string,
): Promise<string> {
  const { parseDocument, isMap } = await import('yaml');
  const { head } = splitFrontMatter(text);
  const document = parseDocument(head, { compat: 'yaml-1.1' });
  // Early projects keep the fields at the top level.
  const metadata = [document.get(key), document.contents].find(isMap);
  if (!metadata || document.errors.length > 0)
    return head ? `${head}---\n\n${body.trim()}\n` : `${body.trim()}\n`;
  for (const name of LIFECYCLE) {
    if (fields[name] === undefined) metadata.delete(name);
    else metadata.set(name, fields[name]);
  }
  return `${document.toString({ lineWidth: 0, directives: true })}---\n\n${body.trim()}\n`;
}

/** Whether two documents say the same of themselves, lifecycle fields aside. */
export async function haveSameMetadata(a: string, b: string, key: string): Promise<boolean> {
  const { parseDocument } = await import('yaml');
  const read = (text: string): object | undefined => {
    const document = parseDocument(splitFrontMatter(text).head);
    const all = document.errors.length > 0 ? undefined : mappingSchema.safeParse(document.toJS()).data;
    const metadata = mappingSchema.safeParse(all?.[key]).data ?? all;
    return metadata && withoutLifecycle(metadata);
  };
  return isDeepStrictEqual(read(a), read(b));
}

export function withoutLifecycle(metadata: object): object {
  return { ...metadata, ...Object.fromEntries(LIFECYCLE.map((name) => [name, undefined])) };
}
