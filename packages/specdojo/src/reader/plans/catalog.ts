import { posix } from 'node:path';
import * as z from 'zod';
import { listOf, text, type YamlCache } from '@tasuki/run-options/yaml';
import { readCached } from '../files.ts';

const deliverableSchema = z.object({
  local_id: text,
  name: text.optional(),
  kind: text.default('work'),
  path: text.optional(),
  overview: z.string().optional(),
  rulebook: text.optional(),
  depends_on: listOf(text).default([]),
  done_criteria: z
    .array(
      z.preprocess(
        (value) => (typeof value === 'string' ? { text: value } : value),
        z.object({ text, roles: listOf(text).default([]), viewpoint: text.optional() }),
      ),
    )
    .default([]),
  evidence_refs: z.array(z.object({ path: text, purpose: z.string().optional() })).default([]),
});

/** A catalog's entry. Its `path` is relative to the project's root. */
export type Deliverable = z.infer<typeof deliverableSchema> & {
  catalogId: string | undefined;
  /** The names of the groups that hold it, outermost first. */
  groups: string[];
};

interface Group {
  name?: string;
  base_path?: string;
  deliverables?: z.infer<typeof deliverableSchema>[];
  groups?: Group[];
}

const groupSchema: z.ZodType<Group> = z.object({
  name: text.optional(),
  base_path: z.string().optional(),
  deliverables: z.array(deliverableSchema).optional(),
  groups: z.lazy(() => z.array(groupSchema)).optional(),
});

const catalogSchema = z.object({
  id: text.optional(),
  base_path: z.string().default('/'),
  groups: z.array(groupSchema),
});

export function readCatalog(file: string, cache?: YamlCache): Deliverable[] {
  const { id, base_path, groups } = readCached(file, 'catalog', catalogSchema, cache).value;
  const entriesOf = (group: Group, outerPath: string, outerNames: string[]): Deliverable[] => {
    const folder = posix.resolve(outerPath, group.base_path ?? '');
    const names = group.name ? [...outerNames, group.name] : outerNames;
    const own = (group.deliverables ?? []).map((entry) => ({
      ...entry,
      path: entry.path && posix.resolve(folder, entry.path).slice(1),
      catalogId: id,
      groups: names,
    }));
    return [...own, ...(group.groups ?? []).flatMap((inner) => entriesOf(inner, folder, names))];
  };
  return entriesOf({ base_path, groups }, '/', []);
}
