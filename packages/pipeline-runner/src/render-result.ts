import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Checkpoint, TaskResult } from '@tasuki/run-contracts';
import { currentObstacle } from '@tasuki/run-state-machine';
import { clipEnd } from './clip.ts';
import { codeBlock, codeSpan, plainLine } from './markdown.ts';
import type { TaskRun } from './task-run.ts';

const [MAX_DETAIL_LINES, MAX_DETAIL_LENGTH] = [200, 8_000];

/** Writes the page for people once a task is done or blocked, and gives its path. */
export function writeResult(run: TaskRun, result: TaskResult): string | undefined {
  if (result.status !== 'done' && result.status !== 'blocked') return undefined;
  const path = run.file('result.md');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, run.pipeline.mask(renderResult(run.checkpoint, result)));
  return path;
}

/** The facts come from the runner. Agents add only descriptions. */
function renderResult(checkpoint: Checkpoint, result: TaskResult): string {
  const { task, report, evidence } = checkpoint;
  const blocks = [
    `# ${plainLine(task.title)}`,
    `Task ${codeSpan(task.id)}, run ${codeSpan(checkpoint.runId)}: ${verdict(checkpoint, result)}.`,
    ...section(
      'Work done',
      (report?.summary ?? evidence?.finalMessage.split(/\n+/) ?? []).map(plainLine).filter(Boolean),
    ),
    ...section('Changed files', changedFiles(checkpoint)),
    ...section('Checks', checks(checkpoint)),
    ...section('Hand-off', handOff(checkpoint)),
    ...(report ? ['## Approach', plainLine(report.approach)] : []),
    ...(result.status === 'blocked' ? blockNote(checkpoint) : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function verdict({ repositories: [{ target }] }: Checkpoint, result: TaskResult): string {
  if (result.status !== 'done') return `${result.status} at ${codeSpan(result.stage)}`;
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

function changedFiles({ repositories: [{ work }], report }: Checkpoint): string[] {
  const summaries = new Map(report?.changed_files.map(({ path, summary }) => [path, summary]));
  return (work?.files ?? []).map((path) => described(codeSpan(path), summaries.get(path)));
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

function handOff({ report, evidence, repositories: [{ kept }] }: Checkpoint): string[] {
  const open = (evidence?.validations ?? []).filter(
    ({ status }) => status === 'requires_human' || status === 'not_applicable',
  );
  const unchanged = (evidence?.targetCoverage ?? []).filter(({ status }) => status === 'unchanged');
  return [
    ...(report?.handoff ?? []).map(plainLine),
    ...open.map(({ command, status, reason, summary }) =>
      described(
        `${codeSpan(command)} ${status === 'requires_human' ? 'needs a person' : 'does not apply'}`,
        reason ?? summary,
      ),
    ),
    ...unchanged.map(({ target, reason }) => described(`${codeSpan(target)} was left unchanged`, reason)),
    ...(kept
      ? [
          `Outside the task’s paths, and kept in ${codeSpan(kept.ref)}: ${kept.files.map(codeSpan).join(', ')}`,
        ]
      : []),
  ];
}

/** For a protected file this holds the refused diff, so that a person can make the change instead. */
function blockNote(checkpoint: Checkpoint): string[] {
  const obstacle = currentObstacle(checkpoint);
  if (!obstacle) return [];
  const { cause, reason, hint, detail } = obstacle;
  const quoted = detail && clipEnd(detail.split('\n', MAX_DETAIL_LINES).join('\n'), MAX_DETAIL_LENGTH);
  return [
    '## Why it is blocked',
    plainLine(reason),
    ...(quoted ? [codeBlock(quoted, cause === 'protected' ? 'diff' : '')] : []),
    ...(hint ? [plainLine(hint)] : []),
  ];
}

function described(subject: string, description: string | undefined): string {
  return description ? `${subject}: ${plainLine(description)}` : subject;
}
