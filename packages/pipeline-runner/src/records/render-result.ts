import {
  describeChoice,
  describeFinding,
  type BlockReason,
  type Checkpoint,
  type TaskResult,
} from '@tasuki/run-contracts';
import { currentObstacle, repositoriesOf, worktreesOf } from '@tasuki/run-state-machine';
import { currentReview } from '../gates/review/review-settings.ts';
import { clipEnd } from '../text/clip.ts';
import { codeBlock, codeSpan, plainLine } from '../text/markdown.ts';
import { qualified } from '../workspaces/names.ts';

const [MAX_DETAIL_LINES, MAX_DETAIL_LENGTH] = [200, 8_000];
const MAX_NAMES = 50;

/** The facts come from the runner. Agents add only descriptions. */
export function renderResult(checkpoint: Checkpoint, files: readonly string[], result: TaskResult): string {
  const { task, report, candidates } = checkpoint;
  const blocks = [
    `# ${plainLine(task.title)}`,
    `Task ${codeSpan(task.id)}, run ${codeSpan(checkpoint.runId)}: ${outcome(checkpoint, result)}.`,
    ...section('Work done', workDone(checkpoint)),
    ...section('Changed files', describeFiles(checkpoint, files)),
    ...section('Checks', checks(checkpoint)),
    ...review(checkpoint),
    ...(candidates?.isSettled && candidates.choice
      ? section('Attempts', describeChoice(candidates.choice).map(plainLine))
      : []),
    ...section('Hand-off', handOff(checkpoint)),
    ...(report && 'approach' in report ? ['## Approach', plainLine(report.approach)] : []),
    ...(result.status === 'blocked' ? blockNote(checkpoint) : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function outcome(checkpoint: Checkpoint, result: TaskResult): string {
  if (result.status === 'blocked' && result.asks) return `needs-you at ${codeSpan(result.stage)}`;
  if (result.status !== 'done') return `${result.status} at ${codeSpan(result.stage)}`;
  const target = worktreesOf(checkpoint)?.project.target;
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

function review(checkpoint: Checkpoint): string[] {
  const { agent, findings = [] } = currentReview(checkpoint) ?? {};
  if (agent === undefined) return [];
  return section(
    `Findings of the reviewer ${plainLine(agent)}`,
    findings.map(describeFinding).map(plainLine),
  );
}

export function handOff(checkpoint: Checkpoint): string[] {
  const { report, evidence, checkoutChanges } = checkpoint;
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
    ...(checkoutChanges?.files.length
      ? [
          `Changed in the checkout while the agent ran, and no part of this work: ${checkoutChanges.files.slice(0, MAX_NAMES).map(codeSpan).join(', ')}`,
        ]
      : []),
    ...repositoriesOf(checkpoint).flatMap(({ name, kept }) =>
      kept
        ? `Outside the task’s paths, and kept in ${codeSpan(kept.ref)}: ${kept.files.map((path) => codeSpan(qualified(name, path))).join(', ')}`
        : [],
    ),
  ];
}

/** For a protected file this holds the refused diff, so that a person can make the change instead. */
function blockNote(checkpoint: Checkpoint): string[] {
  const problem = currentObstacle(checkpoint);
  if (!problem) return [];
  const { reason, hint } = problem;
  return [
    '## Why it is blocked',
    plainLine(reason),
    ...quoteDetail(problem),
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
