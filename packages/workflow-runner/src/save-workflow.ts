import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { writeAtomically } from '@tasuki/run-system';
import { readMeta, renameScript } from '@tasuki/workflow-sandbox';
import { listWorkflows, type SavedWorkflow } from './catalog.ts';
import { inspectRun } from './inspect-run.ts';

export interface SaveOptions {
  /** Default: the script's own. */
  name?: string;
  /** Saves in the user's home, for every project. */
  user?: boolean;
  /** Replaces a saved workflow of that name. */
  force?: boolean;
}

const LONGEST_FILE_NAME = 60;

/** Keeps the script of a run's last attempt where it is found by name. */
export async function saveWorkflow(
  project: Project,
  runId: string,
  { name: newName, user, force }: SaveOptions = {},
): Promise<Pick<SavedWorkflow, 'name' | 'file'>> {
  const { script } = inspectRun(runId, { cwd: project.cwd });
  const source = newName === undefined ? script.source : renameScript(script.source, script.file, newName);
  const { name } = readMeta(source, script.file);
  const root = user ? project.env.HOME : project.checkout;
  if (!root)
    throw new TasukiError('invalid_input', 'HOME is not set', { hint: 'Set it, or save in the project.' });

  const folder = join(root, '.tasuki', 'workflows');
  const { workflows } = await listWorkflows({ ...project, searchRoots: [root] });
  const namesake = workflows.find((saved) => saved.name === name && dirname(saved.file) === folder);
  if (namesake && !force) {
    throw new TasukiError('invalid_input', `a workflow named "${name}" is already saved here`, {
      location: { file: namesake.file },
      hint: 'Give another name, or add --force to replace it.',
    });
  }
  const file = namesake?.file ?? freeFile(folder, name);
  await writeAtomically(file, source);
  return { name, file };
}

/** A workflow goes by its `meta.name`, so a file of the same name may hold another one. */
function freeFile(folder: string, name: string): string {
  const stem = (name.match(/[\p{L}\p{N}_]+/gu)?.join('-') ?? 'workflow').slice(0, LONGEST_FILE_NAME);
  for (let count = 1; ; count++) {
    const file = join(folder, count === 1 ? `${stem}.js` : `${stem}-${count}.js`);
    if (!existsSync(file)) return file;
  }
}
