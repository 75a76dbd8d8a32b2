import type { BlockReason } from '@tasuki/run-contracts';
import { clipStart } from './clip.ts';
import { owedTargets } from './judge-evidence.ts';
import { codeBlock, codeSpan } from './markdown.ts';
import { EVIDENCE_TAG } from './parse-evidence.ts';
import { fillsOwnResult } from './records/documents.ts';
import { fromFolder } from './records/record-paths.ts';
import type { TaskRun } from './task-run.ts';

const LONGEST_DETAIL = 24_000;

export const EARLIER_WORK: readonly string[] = [
  '# Earlier work',
  'This task has been worked on in this folder before. Look at what is there and go on from it.',
];
export const LEAVE_RECORDS_ALONE =
  'The runner writes the result and moves the task’s state. Leave both alone, whatever the plan says.';

/** The task's own words come first and unchanged. */
export function executorPrompt(run: TaskRun): string {
  const { briefing, executorResumed } = run.checkpoint;
  return [
    run.task.prompt.trimEnd(),
    '---',
    ...(briefing.length > 0 || executorResumed ? EARLIER_WORK : []),
    ...briefing.flatMap(describeSetback),
    ...repositoriesOf(run),
    '# How this task is run',
    rules(run)
      .map((rule) => `- ${rule}`)
      .join('\n'),
    ...(fillsOwnResult(run) ? [] : closingInstructions(owedTargets(run))),
  ].join('\n\n');
}

function describeSetback({ cause, reason, detail }: BlockReason): string[] {
  const request: Partial<Record<BlockReason['cause'], string>> = {
    checks: 'Mend the cause, and do not weaken the checks. The folder may now also hold other tasks’ work.',
    conflict:
      'The folder now holds both sides. In each marked place the first side is this task’s, and the second has already landed. Edit the files so that they keep the intent of both, with no marker left.',
    protected: 'Undo that change.',
  };
  return [
    `It could not land: ${reason}. ${request[cause] ?? 'Put that right.'}`,
    ...(detail ? [codeBlock(clipStart(detail, LONGEST_DETAIL))] : []),
  ];
}

function repositoriesOf({ folders: { project, products } }: TaskRun): string[] {
  if (products.length === 0) return [];
  const lines = [{ name: 'project', path: project }, ...products].map(
    ({ name, path }) => `- ${name}: ${codeSpan(path)}`,
  );
  return [
    '# Task repositories',
    'Change each repository only in its folder below. Name a file outside the project as `NAME:PATH`.',
    lines.join('\n'),
  ];
}

function resultRules(run: TaskRun): string[] {
  const { paths, checkpoint } = run;
  if (!paths?.keeping.tracked || checkpoint.documents?.scaffold === undefined) return [];
  return fillsOwnResult(run)
    ? [`Fill in the result, ${codeSpan(paths.cite(paths.result))}, and leave its frontmatter as it is.`]
    : [LEAVE_RECORDS_ALONE];
}

function rules(run: TaskRun): string[] {
  const { task, pipeline, home } = run;
  const { checks, protect, agentMayCommit } = pipeline.settings;
  const list = (items: readonly string[]): string => items.map(codeSpan).join(', ');
  const listPaths = (paths: readonly string[]): string =>
    list(paths.map((path) => fromFolder(pipeline.settings, path)));
  // A worker's copy is on no branch.
  const branchRule = pipeline.workers
    ? 'Do not switch branch'
    : `Stay on the branch ${codeSpan(home?.progress.branch ?? '')}`;
  return [
    'Nobody can answer a question. Decide, do the work in this folder, and say what you assumed.',
    'If you cannot do the work, begin your answer with "blocked:" and say why.',
    home
      ? `The runner commits and lands your changes. ${agentMayCommit ? 'You need not commit' : 'Do not commit'}. ${branchRule}, and leave git’s settings alone.`
      : 'This is the user’s own checkout. Do not commit or switch branch, and leave git’s settings alone.',
    ...resultRules(run),
    ...(task.paths?.length ? [`Only changes to these paths land: ${listPaths(task.paths)}.`] : []),
    ...(protect.length > 0 ? [`A change to any of these blocks the task: ${listPaths(protect)}.`] : []),
    ...(checks.length > 0
      ? [
          `Afterwards the runner runs these, and all must pass: ${list(checks.map(({ command }) => command))}.`,
        ]
      : []),
  ];
}

export function closingInstructions(targets: readonly string[]): string[] {
  const sample = {
    final_message: 'what you did',
    validations: [{ command: 'a command that you ran', status: 'STATUS', summary: 'what it showed' }],
    ...(targets.length > 0 && {
      target_coverage: targets.map((target) => ({
        target,
        status: 'changed or unchanged',
        path: 'if changed',
        reason: 'if unchanged',
      })),
    }),
  };
  return [
    'End your answer with this envelope, outside any code fence. STATUS is passed, failed, not_run, not_applicable (add a "reason") or requires_human. Use failed only for a fault that your work still has, since it blocks the task.' +
      (targets.length > 0 ? ' Account for each target once.' : ''),
    `<${EVIDENCE_TAG}>\n${JSON.stringify(sample)}\n</${EVIDENCE_TAG}>\n`,
  ];
}
