import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';

const FRONTMATTER = /^---\r?\n([^]*?)^---[ \t]*\r?$\n?/my;
/** The fields that change as a run goes on. */
const LIFECYCLE = ['status', 'completed_at', 'block_reason'] as const;
const mappingSchema = z.record(z.string(), z.unknown());

export type Lifecycle = Partial<Record<(typeof LIFECYCLE)[number], string>>;

export function splitDocument(text: string): { head: string; body: string } {
  const [whole = '', head = ''] = new RegExp(FRONTMATTER).exec(text) ?? [];
  return { head, body: text.slice(whole.length) };
}

/** `body` under the frontmatter of `text`, whose lifecycle fields are replaced. */
export async function withLifecycle(
  text: string,
  key: string,
  fields: Lifecycle,
  body: string,
): Promise<string> {
  const { parseDocument, isMap } = await import('yaml');
  const { head } = splitDocument(text);
  const document = parseDocument(head, { compat: 'yaml-1.1' });
  // Early projects keep the fields at the top level.
  const metadata = [document.get(key), document.contents].find(isMap);
  if (!metadata || document.errors.length > 0)
    return head ? `---\n${head}---\n\n${body.trim()}\n` : `${body.trim()}\n`;
  for (const name of LIFECYCLE) {
    if (fields[name] === undefined) metadata.delete(name);
    else metadata.set(name, fields[name]);
  }
  return `---\n${document.toString({ lineWidth: 0 })}---\n\n${body.trim()}\n`;
}

/** Whether two documents say the same of themselves, lifecycle fields aside. */
export async function haveSameMetadata(a: string, b: string, key: string): Promise<boolean> {
  const { parseDocument } = await import('yaml');
  const read = (text: string): object | undefined => {
    const document = parseDocument(splitDocument(text).head);
    const all = document.errors.length > 0 ? undefined : mappingSchema.safeParse(document.toJS()).data;
    const metadata = mappingSchema.safeParse(all?.[key]).data ?? all;
    return metadata && withoutLifecycle(metadata);
  };
  return isDeepStrictEqual(read(a), read(b));
}

export function withoutLifecycle(metadata: object): object {
  return { ...metadata, ...Object.fromEntries(LIFECYCLE.map((name) => [name, undefined])) };
}
