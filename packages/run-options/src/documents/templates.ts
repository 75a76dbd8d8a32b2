import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from '@tasuki/run-system';
import type { RecordSettings } from '../project/project.ts';

export interface DocumentRequest {
  /** Names such as `xep-register`. The first for which the project has `<name>-template.md` is used. */
  templates: readonly string[];
  /** The template for a project that has none of those. */
  builtIn: string;
  /** Goes where the template says `_FRONTMATTER_`. Undefined values are left out. */
  frontmatter: Record<string, unknown>;
  /** By placeholder, without its outer underscores: `TASK_ID` fills `_TASK_ID_`. */
  values: Placeholders;
}

export type Placeholders = Readonly<Record<string, string>>;

const MAX_TEMPLATE_BYTES = 1024 * 1024;
const PLACEHOLDER = /_([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*)_/g;

/** A plan or the scaffold of a result. `_COMMON_CONVENTIONS_` is filled from its own template. */
export async function renderDocument(records: RecordSettings, request: DocumentRequest): Promise<string> {
  const [template = request.builtIn, conventions = '', yaml] = await Promise.all([
    readTemplate(records, request.templates),
    readTemplate(records, ['xep-common-conventions']),
    import('yaml'),
  ]);
  const head = `---\n${yaml.stringify({ [records.frontmatterKey]: request.frontmatter }, { lineWidth: 0, compat: 'yaml-1.1' })}---`;
  const body = fillTemplate(template.replace(/^\s*_FRONTMATTER_/, ''), {
    COMMON_CONVENTIONS: fillTemplate(applicableLines(conventions, request.values), request.values).trim(),
    ...request.values,
  });
  // A list may take the place of the rest of a line, and leave the space before it.
  return `${head}\n\n${body.replaceAll(': \n', ':\n').trim()}\n`;
}

/** `undefined` if the project has none of the named templates. */
export async function readTemplate(
  { templatesDir }: RecordSettings,
  names: readonly string[],
): Promise<string | undefined> {
  const file = names
    .map((name) => join(templatesDir, `${name}-template.md`))
    .find((path) => existsSync(path));
  return file && (await readTextFile(file, MAX_TEMPLATE_BYTES)).replaceAll('\r\n', '\n');
}

/** One pass, so that a value which looks like a placeholder stays text. Unknown ones stay too. */
export function fillTemplate(template: string, values: Placeholders): string {
  return template
    .replace(/^_([A-Z_]+)_\n\n/gm, (paragraph, name: string) => (values[name] === '' ? '' : paragraph))
    .replace(PLACEHOLDER, (placeholder, name: string) => values[name] ?? placeholder);
}

/** Names the plan and the result of work that may run more than once. */
export function uniqueStem(name: string): string {
  return [
    name.replace(/[^\w.-]+/g, '-').slice(0, 80),
    compactTime(new Date()),
    randomBytes(2).toString('hex'),
  ].join('-');
}

export function compactTime(time: Date): string {
  return time.toISOString().replace(/[-:]|\.\d+/g, '');
}

/** A convention about the document's schema applies only to a document that has one. */
function applicableLines(conventions: string, values: Placeholders): string {
  return values.SCHEMA_REF ? conventions : conventions.replace(/^.*_SCHEMA_REF_.*\n?/gm, '');
}
