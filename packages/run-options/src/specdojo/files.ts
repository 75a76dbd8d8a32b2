import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { TasukiError, type SourceLocation } from '@tasuki/run-contracts';
import { readTextFileSync, unlessMissing } from '@tasuki/run-system/internal';
import * as yaml from 'yaml';
import type * as z from 'zod';
import { metadataIn } from '../documents.ts';
import { MAX_YAML_BYTES, parseYamlFile, type YamlFile } from '../yaml-file.ts';

/** Also reads JSON, so that its faults get a line too. */
export function readData<T>(file: string, schema: z.ZodType<T>): YamlFile<T> {
  return parseYamlFile(yaml, { file, text: readTextFileSync(file, MAX_YAML_BYTES) }, schema);
}

/** A Markdown file's frontmatter, or a YAML file's top level. */
export function readMetadata(file: string): Record<string, unknown> {
  return metadataIn(yaml, file, readTextFileSync(file, MAX_YAML_BYTES), 'specdojo');
}

/** A YAML document's id usually has a line of its own, which spares parsing all the rest. */
export function readId(file: string): unknown {
  const text = readTextFileSync(file, MAX_YAML_BYTES);
  const line = file.endsWith('.md') ? undefined : /^id: *\S.*$/m.exec(text)?.[0];
  return metadataIn(yaml, file, line ?? text, 'specdojo').id;
}

/** The files at any depth whose names match, sorted. A missing folder has none. */
export function filesBelow(folder: string, name: RegExp): string[] {
  return (unlessMissing(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [])
    .filter((path) => name.test(basename(path)))
    .toSorted()
    .map((path) => join(folder, path));
}

/** A path as SpecDojo's files write it. */
export function fromRoot(root: string, path: string): string {
  return relative(root, path) || '.';
}

export function invalid(message: string, location?: SourceLocation, hint?: string): never {
  throw new TasukiError('invalid_config', message, { location, hint });
}
