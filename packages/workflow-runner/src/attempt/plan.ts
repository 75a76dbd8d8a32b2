import { readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import {
  describeProblem,
  permissionSchema,
  TasukiError,
  type AttemptRecord,
  type StoredScript,
  type WorkflowSettings,
} from '@tasuki/run-contracts';
import { openProject, runsDirOf, suggest, type Project } from '@tasuki/run-options';
import { listWorkflowRuns, newWorkflowRunId, readJournal, WorkflowFolder } from '@tasuki/run-store';
import { runDataPlaces } from '@tasuki/run-system';
import { parseScript, type Script } from '@tasuki/workflow-sandbox';
import { loadScript, type WorkflowSource } from '../catalog/catalog.ts';
import { settleSettings, type ResumeOptions, type WorkflowOptions } from '../options.ts';
import { foldJournal, type History } from '../replay/history.ts';
import { notAllowed } from '../verbs/arguments.ts';

/** All that an attempt starts from. Making a plan checks the input, and writes nothing. */
export interface Plan {
  project: Project;
  folder: WorkflowFolder;
  script: Script;
  settings: WorkflowSettings;
  attempt: AttemptRecord;
  /** With this attempt folded in. */
  history: History;
  journalBytes: number;
  notices: string[];
}

export async function planRun(source: WorkflowSource, options: WorkflowOptions): Promise<Plan> {
  const project = await (options.openProject ?? openProject)(options.cwd ?? process.cwd(), options.env);
  const script = await loadScript(project, source);
  const settings = settleSettings(project, options);
  requirePermissions(script, settings);
  const folder = new WorkflowFolder(project.runsDir, newWorkflowRunId());
  const attempt = attemptRecord({ project, script, settings }, { newScript: true, retryFailed: false });
  return {
    project,
    folder,
    script,
    settings,
    attempt,
    history: foldJournal([attempt]),
    journalBytes: 0,
    notices: warningsOf(script),
  };
}

export function findRun(runId: string, { cwd = process.cwd() }: WorkflowOptions): WorkflowFolder {
  const folder = new WorkflowFolder(runsDirOf(cwd), runId);
  if (folder.exists()) return folder;
  const known = listWorkflowRuns(folder.runsDir).map((run) => run.runId);
  const hint =
    known.length > 0
      ? suggest(runId, known)
      : 'This project has no workflow runs. Start one with "tasuki workflow run".';
  throw new TasukiError('not_found', `unknown run "${runId}"`, { hint });
}

export async function planResume(folder: WorkflowFolder, options: ResumeOptions): Promise<Plan> {
  const { records, wholeBytes } = readJournal(folder.journal);
  const last = records.findLast((record) => record.type === 'attempt');
  if (!last) {
    throw new TasukiError('damaged_record', 'the journal records no start of the run', {
      location: { file: folder.journal },
      hint: 'Start a new run.',
    });
  }
  const { source, retryFailed = false, cwd = process.cwd() } = options;
  const startedIn = resolve(runDataPlaces(cwd).inCheckout, last.cwd);
  const project = await (options.openProject ?? openProject)(startedIn, options.env);
  // A path that is given now is relative to where the user is now.
  const script = source
    ? await loadScript({ ...project, cwd }, source)
    : parseScript(folder.readScript(last.script), last.script.file);
  const settings = settleSettings(project, options, last.settings);
  requirePermissions(script, settings);
  const attempt = attemptRecord(
    { project, script, settings },
    { newScript: source !== undefined, retryFailed },
  );
  const history = foldJournal([...records, attempt]);
  const copies = source ? [] : [last.script, ...history.children.values()];
  const notices = [...warningsOf(script), ...copies.flatMap((copy) => noticeOfEdit(folder, copy))];
  return {
    project,
    folder,
    script,
    settings,
    attempt,
    history,
    journalBytes: wholeBytes,
    notices,
  };
}

/** A script that names what it needs is refused before it has paid for anything. */
export function requirePermissions({ meta }: Script, { allow }: WorkflowSettings): void {
  const needed = permissionSchema.options.filter((permission) =>
    [meta.permissions].flat().includes(permission),
  );
  const missing = needed.filter((permission) => !allow.includes(permission));
  if (missing.length > 0) throw notAllowed(`the workflow "${meta.name}"`, missing, allow);
}

function attemptRecord(
  { project, script, settings }: Pick<Plan, 'project' | 'script' | 'settings'>,
  flags: Pick<AttemptRecord, 'newScript' | 'retryFailed'>,
): AttemptRecord {
  const cwd = relative(runDataPlaces(project.cwd).inCheckout, project.cwd);
  return {
    type: 'attempt',
    at: new Date().toISOString(),
    cwd,
    script: WorkflowFolder.nameScript(script),
    settings,
    ...flags,
  };
}

function warningsOf({ warnings }: Script): string[] {
  return warnings.map(describeProblem);
}

function noticeOfEdit(folder: WorkflowFolder, stored: StoredScript): string[] {
  const { file } = stored;
  // A script may have come through a pipe, and reading that again would never end.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  if (readFileSync(file, 'utf8').trim() === folder.readScript(stored).trim()) return [];
  return [
    `${file} has changed, and the run goes on with its own copy. To use the new text, resume with --script.`,
  ];
}
