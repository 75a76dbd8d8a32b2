import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { refuseUnknownOptions, writeAtomically } from '@tasuki/run-system';
import { readMeta, renameScript } from '@tasuki/workflow-sandbox';
import { BUNDLED_FOLDER } from '../bundled-folder.ts';
import { inspectRun } from '../inspect-run.ts';
import { listWorkflows, type SavedWorkflow } from './catalog.ts';

export interface SaveOptions {
  /** Default: the script's own. */
  name?: string;
  /** Saves in the user's home, for every project. */
  user?: boolean;
  /** Replaces a saved workflow of that name. */
  force?: boolean;
}

const LONGEST_FILE_NAME = 60;
const EDITOR_FILES = ['workflow-globals.d.ts', 'jsconfig.json'];

/** Keeps the script of a run's last attempt where it is found by name. */
export async function saveWorkflow(
  project: Project,
  runId: string,
  options: SaveOptions = {},
): Promise<Pick<SavedWorkflow, 'name' | 'file'>> {
  refuseUnknownOptions('saveWorkflow', options, { name: true, user: true, force: true });
  const { name: newName, user, force } = options;
  const { script } = inspectRun(runId, { cwd: project.cwd });
  const source = newName === undefined ? script.source : renameScript(script.source, script.file, newName);
  const { name } = readMeta(source, script.file);
  const root = user ? project.env.HOME : project.checkout;
  if (!root)
    throw new TasukiError('invalid_input', 'HOME is not set', { hint: 'Set it, or save in the project.' });

  const { file, isTaken } = await placeFor(project, root, name);
  if (isTaken && !force) throw alreadySaved(name, file, 'Give another name, or add --force to replace it.');
  await writeAtomically(file, source);
  return { name, file };
}

/** Starts a workflow of the project from a bundled one, with what editors need beside it. Replaces no file. */
export async function newWorkflow(
  project: Project,
  pattern: string,
  newName: string = `my-${pattern}`,
): Promise<Pick<SavedWorkflow, 'name' | 'file'>> {
  const { workflows: bundled } = await listWorkflows({ ...project, searchRoots: [] });
  const template = bundled.find(({ name }) => name === pattern);
  if (!template) {
    const hint = `The patterns are ${bundled.map(({ name }) => name).join(', ')}.`;
    throw new TasukiError('not_found', `unknown pattern "${pattern}"`, { hint });
  }
  const source = renameScript(readFileSync(template.file, 'utf8'), template.file, newName);
  const { name } = readMeta(source, template.file);
  const { file, isTaken } = await placeFor(project, project.checkout, name);
  if (isTaken) throw alreadySaved(name, file, 'Give another name.');
  await writeAtomically(file, source);
  for (const aid of EDITOR_FILES) {
    const copy = join(dirname(file), aid);
    if (!existsSync(copy)) await writeAtomically(copy, readFileSync(join(BUNDLED_FOLDER, aid), 'utf8'));
  }
  return { name, file };
}

async function placeFor(
  project: Project,
  root: string,
  name: string,
): Promise<{ file: string; isTaken: boolean }> {
  const folder = join(root, '.tasuki', 'workflows');
  const { workflows } = await listWorkflows({ ...project, searchRoots: [root] });
  const namesake = workflows.find((saved) => saved.name === name && dirname(saved.file) === folder);
  return { file: namesake?.file ?? freeFile(folder, name), isTaken: namesake !== undefined };
}

function alreadySaved(name: string, file: string, hint: string): TasukiError {
  return new TasukiError('invalid_input', `a workflow named "${name}" is already saved here`, {
    location: { file },
    hint,
  });
}

/** A workflow goes by its `meta.name`, so a file of the same name may hold another one. */
function freeFile(folder: string, name: string): string {
  const stem = (name.match(/[\p{L}\p{N}_]+/gu)?.join('-') ?? 'workflow').slice(0, LONGEST_FILE_NAME);
  for (let count = 1; ; count++) {
    const file = join(folder, count === 1 ? `${stem}.js` : `${stem}-${count}.js`);
    if (!existsSync(file)) return file;
  }
}
