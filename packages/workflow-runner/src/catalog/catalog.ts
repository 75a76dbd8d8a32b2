import { basename, join, resolve } from 'node:path';
import { isTasukiError, TasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import { suggest, type Project } from '@tasuki/run-options';
import { listFolder, readTextFile } from '@tasuki/run-system';
import { MAX_SCRIPT_BYTES, parseScript, readMeta, type Script } from '@tasuki/workflow-sandbox';
import { BUNDLED_FOLDER } from '../bundled-folder.ts';

export type WorkflowRef = { name: string } | { scriptPath: string };
export type WorkflowSource = WorkflowRef | { script: string };

export interface SavedWorkflow {
  name: string;
  description: string;
  file: string;
  origin: 'project' | 'user' | 'bundled';
}

export interface Catalog {
  /** By name, each from the nearest folder that has it. */
  workflows: SavedWorkflow[];
  /** Files whose `meta` cannot be read, and which therefore have no name. */
  unreadable: Problem[];
}

const INLINE_FILE = '<script>';

export async function loadScript(project: Project, source: WorkflowSource): Promise<Script> {
  if ('script' in source) return parseScript(source.script, INLINE_FILE, { inline: true });
  const file =
    'scriptPath' in source ? resolve(project.cwd, source.scriptPath) : await findByName(project, source.name);
  return parseScript(await readTextFile(file, MAX_SCRIPT_BYTES), file);
}

export async function listWorkflows(project: Project): Promise<Catalog> {
  const byName = new Map<string, SavedWorkflow>();
  const unreadable: Problem[] = [];
  for (const { file, origin } of savedFiles(project)) {
    try {
      const { name, description } = readMeta(await readTextFile(file, MAX_SCRIPT_BYTES), file);
      if (!byName.has(name)) byName.set(name, { name, description, file, origin });
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      unreadable.push(toProblem(error));
    }
  }
  return {
    workflows: [...byName.values()].toSorted((a, b) => a.name.localeCompare(b.name, 'en')),
    unreadable,
  };
}

async function findByName(project: Project, name: string): Promise<string> {
  const { workflows, unreadable } = await listWorkflows(project);
  // A broken file of that name is the one that was meant, even if a bundled workflow could stand in.
  const broken = unreadable.find(({ location }) => location && basename(location.file, '.js') === name);
  const found = workflows.find((workflow) => workflow.name === name);
  if (found && (found.origin === 'project' || !broken)) return found.file;
  if (broken) throw new TasukiError('invalid_script', broken.message, broken);

  const byFileName = workflows.find(({ file }) => basename(file, '.js') === name);
  const hint = byFileName
    ? `A workflow goes by its meta.name, which in ${basename(byFileName.file)} is "${byFileName.name}".`
    : suggest(
        name,
        workflows.map((workflow) => workflow.name),
      );
  throw new TasukiError('not_found', `unknown workflow "${name}"`, { hint });
}

function savedFiles({ searchRoots, env }: Project): Pick<SavedWorkflow, 'file' | 'origin'>[] {
  const own = searchRoots.flatMap((root) =>
    ['.tasuki', '.claude'].flatMap((tool) =>
      scriptsIn(join(root, tool, 'workflows'), root === env.HOME ? 'user' : 'project'),
    ),
  );
  return [...own, ...scriptsIn(BUNDLED_FOLDER, 'bundled')];
}

function scriptsIn(
  folder: string,
  origin: SavedWorkflow['origin'],
): Pick<SavedWorkflow, 'file' | 'origin'>[] {
  return listFolder(folder)
    .filter((name) => name.endsWith('.js'))
    .toSorted()
    .map((name) => ({ file: join(folder, name), origin }));
}
