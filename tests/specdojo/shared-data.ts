import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cleanEnvironment, commitAll, git, runCli, tempFolder, tempRepository } from '@tasuki/test-kit';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import { parse } from 'yaml';

// Real SpecDojo projects, what SpecDojo made of them, and its schemas. They are not part of this repository.

export const SHARED = fileURLToPath(new URL('../../../shared', import.meta.url));
const PROJECTS = join(SHARED, 'data', 'specdojo-projects');
const SCHEMAS = join(SHARED, 'data', 'specdojo-schemas');

export const [OLDER, NEWER] = ['772f729c', '96c9b68a'];
export const hasSharedData = existsSync(PROJECTS);
if (!hasSharedData)
  process.stderr.write(`There is no ${PROJECTS}, so the checks against SpecDojo are skipped.\n`);

/** A repository that holds the project. Its roster names real agents, but no PATH of a test has them. */
export function realProject(name: string): string {
  const root = tempRepository();
  execFileSync('tar', ['-xzf', join(PROJECTS, name, 'input.tar.gz'), '-C', root]);
  commitAll(root, 'Unpack');
  return root;
}

export function expected(project: string, file: string) {
  return JSON.parse(readFileSync(join(PROJECTS, project, file), 'utf8'));
}

/** Runs the CLI, which must succeed, and gives what it printed. */
export async function tasuki(root: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runCli(args, { cwd: root, env: cleanEnvironment() });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

export function worktreeFlags(): string[] {
  return ['--worktree-base', tempFolder()];
}

/** `gaps` are the faults that the schema is known to find in what SpecDojo itself writes. */
export function schemaFaults(schema: string, file: string, gaps: string[] = []): string[] {
  const ajv = new Ajv2020({ strict: false, allErrors: true, validateFormats: false });
  for (const name of readdirSync(SCHEMAS).filter((entry) => entry.endsWith('.yaml')))
    ajv.addSchema({ ...parse(readFileSync(join(SCHEMAS, name), 'utf8')), $id: `file:///${name}` });
  const text = readFileSync(file, 'utf8');
  // YAML 1.1 reads dates and octal numbers as SpecDojo does, so a missing quote shows.
  ajv.validate(
    `file:///${schema}.schema.yaml`,
    parse(file.endsWith('.md') ? text.split(/^---$/m)[1]! : text, { version: '1.1' }),
  );
  return (ajv.errors ?? [])
    .filter(({ params }) => !gaps.includes(params.additionalProperty))
    .map(
      ({ instancePath, message, params }) => `${file}${instancePath} ${message} ${JSON.stringify(params)}`,
    );
}

/** Checks each record that the commits after `since` have brought, and gives how many of each kind. */
export function checkRecords(root: string, since: string): Record<string, number> {
  const kinds = {
    'exec-plan-frontmatter': /-plan\.md$/,
    'exec-result-frontmatter': /-result\.md$/,
    'exec-evidence': /evidence\.json$/,
    'pipeline-state': /pipeline-state\.json$/,
  };
  const gaps = ['artifacts', 'attempt_changes', 'target_coverage', 'block_reason'];
  const files = git(root, 'diff', '--name-only', since, 'HEAD').split('\n');
  return Object.fromEntries(
    Object.entries(kinds).map(([schema, name]) => {
      const records = files.filter((file) => name.test(file));
      expect(records.flatMap((file) => schemaFaults(schema, join(root, file), gaps))).toEqual([]);
      return [schema, records.length];
    }),
  );
}
