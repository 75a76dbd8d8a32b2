import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Checkpoint, BlockReason, TaskResult } from '@tasuki/run-contracts';
import { currentObstacle } from '@tasuki/run-state-machine';
import { changedFiles } from './changes.ts';
import { clipEnd } from './clip.ts';
import { codeBlock, codeSpan, plainLine } from './markdown.ts';
import { qualified, type TaskRun } from './task-run.ts';

const [MAX_DETAIL_LINES, MAX_DETAIL_LENGTH] = [200, 8_000];

/** Writes the page for people once a task is done or blocked, and gives its path, or that of its own result. */
export function writeResult(run: TaskRun, result: TaskResult): string | undefined {
  if (result.status !== 'done' && result.status !== 'blocked') return undefined;
  if (run.paths && run.checkpoint.documents?.scaffold !== undefined)
    return join(run.pipeline.checkout.cwd, run.paths.result);
  const path = run.file('result.md');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, run.pipeline.mask(renderResult(run, result)));
  return path;
}

/** The facts come from the runner. Agents add only descriptions. */
function renderResult(run: TaskRun, result: TaskResult): string {
  const { checkpoint } = run;
  const { task, report } = checkpoint;
  const blocks = [
    `# ${plainLine(task.title)}`,
    `Task ${codeSpan(task.id)}, run ${codeSpan(checkpoint.runId)}: ${verdict(checkpoint, result)}.`,
    ...section('Work done', workDone(checkpoint)),
    ...section('Changed files', describeFiles(checkpoint, changedFiles(run))),
    ...section('Checks', checks(checkpoint)),
    ...section('Hand-off', handOff(checkpoint)),
    ...(report && 'approach' in report ? ['## Approach', plainLine(report.approach)] : []),
    ...(result.status === 'blocked' ? blockNote(checkpoint) : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function verdict({ repositories }: Checkpoint, result: TaskResult): string {
  if (result.status !== 'done') return `${result.status} at ${codeSpan(result.stage)}`;
  const target = repositories.at(-1)?.target;
  if (!target) return `done in place${result.checked ? '' : ', unchecked'}`;
  const place = result.branch
    ? `waiting for review on ${codeSpan(result.branch)}`
    : `landed on ${codeSpan(target)}`;
  const notes = [result.changedFiles.length === 0 && 'unchanged', !result.checked && 'unchecked'].filter(
    Boolean,
  );
  return [`${place} as ${codeSpan(result.commit.slice(0, 12))}`, ...notes].join(', ');
}

function section(title: string, items: readonly string[]): string[] {
  return [`## ${title}`, items.length > 0 ? items.map((item) => `- ${item}`).join('\n') : 'None.'];
}

export function workDone({ report, evidence }: Checkpoint): string[] {
  const lines = report?.mode === 'edit' ? report.summary : evidence?.finalMessage.split(/\n+/);
  return (lines ?? []).map(plainLine).filter(Boolean);
}

/** The reporter describes files, but cannot add any. */
export function describeFiles({ report }: Checkpoint, files: readonly string[]): string[] {
  const descriptions = report?.mode === 'edit' ? report.changed_files : [];
  const summaries = new Map(descriptions.map(({ path, summary }) => [path, summary]));
  return files.map((path) => described(codeSpan(path), summaries.get(path)));
}

function checks(checkpoint: Checkpoint): string[] {
  return [
    ...checkpoint.checks.map(({ id, command, passed, summary }) =>
      described(`${plainLine(id)} (${codeSpan(command)})`, passed ? 'passed' : `failed, ${summary}`),
    ),
    ...(checkpoint.evidence?.validations ?? []).map(({ command, status }) =>
      described(codeSpan(command), `${status.replace('_', ' ')}, by the agent’s own account`),
    ),
  ];
}

export function handOff({ report, evidence, repositories }: Checkpoint): string[] {
  const open = (evidence?.validations ?? []).filter(
    ({ status }) => status === 'requires_human' || status === 'not_applicable',
  );
  const unchanged = (evidence?.targetCoverage ?? []).filter(({ status }) => status === 'unchanged');
  return [
    ...(report?.mode === 'edit' ? report.handoff : []).map(plainLine),
    ...open.map(({ command, status, reason, summary }) =>
      described(
        `${codeSpan(command)} ${status === 'requires_human' ? 'needs a person' : 'does not apply'}`,
        reason ?? summary,
      ),
    ),
    ...unchanged.map(({ target, reason }) => described(`${codeSpan(target)} was left unchanged`, reason)),
    ...repositories.flatMap(({ name, kept }) =>
      kept
        ? `Outside the task’s paths, and kept in ${codeSpan(kept.ref)}: ${kept.files.map((path) => codeSpan(qualified(name, path))).join(', ')}`
        : [],
    ),
  ];
}

/** For a protected file this holds the refused diff, so that a person can make the change instead. */
function blockNote(checkpoint: Checkpoint): string[] {
  const obstacle = currentObstacle(checkpoint);
  if (!obstacle) return [];
  const { reason, hint } = obstacle;
  return [
    '## Why it is blocked',
    plainLine(reason),
    ...quoteDetail(obstacle),
    ...(hint ? [plainLine(hint)] : []),
  ];
}

export function quoteDetail({ cause, detail }: BlockReason): string[] {
  if (!detail) return [];
  const quoted = clipEnd(detail.split('\n', MAX_DETAIL_LINES).join('\n'), MAX_DETAIL_LENGTH);
  return [codeBlock(quoted, cause === 'protected' ? 'diff' : '')];
}

function described(subject: string, description: string | undefined): string {
  return description ? `${subject}: ${plainLine(description)}` : subject;
}
