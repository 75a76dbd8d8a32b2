import { isDeepStrictEqual } from 'node:util';
import { lastWordsOf } from '@tasuki/agent-runner/internal';
import { readRecord } from '@tasuki/pipeline-runner';
import { withoutLifecycle } from '@tasuki/pipeline-runner/internal';
import { PLACEHOLDERS, REASONS } from '@tasuki/specdojo/internal';
import { frontmatterOf } from '../options/project-files.ts';
import type { RunResult } from '../types/agents.ts';
import type { TaskMode } from '../types/tasks.ts';

const LONGEST_LINE = 500;
const REQUIRED_FIELDS = ['id', 'type', 'task_id', 'mode', 'status', 'project_id', 'started_at'];

export function extractBlockReason(stderr: string): string {
  const line = lastWordsOf(stderr.split('\n').flatMap((text) => text.trim() || []));
  const lastWords = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
  return REASONS.failedAgent({ stage: 'executor', message: stderr, lastWords });
}

/** `scaffoldFrontmatter` is the result's just before the agent started, and the original its very first. */
export function downgradeUnfilledResult(
  agentResult: RunResult,
  resultPath: string | undefined,
  mode: TaskMode,
  scaffoldFrontmatter?: Record<string, unknown>,
  originalScaffoldFrontmatter?: Record<string, unknown>,
): { result: RunResult; unfilledBlock: boolean } {
  if (agentResult !== 'success' || !resultPath) return { result: agentResult, unfilledBlock: false };
  const text = readRecord(resultPath);
  const snapshots = { before: scaffoldFrontmatter, original: originalScaffoldFrontmatter };
  const unfilledBlock =
    text === undefined
      ? Boolean(snapshots.before ?? snapshots.original)
      : hasPlaceholder(text, mode) || !isIntact(frontmatterOf(text), snapshots);
  return { result: unfilledBlock ? 'failure' : 'success', unfilledBlock };
}

/** A review's placeholder follows its key, and an edit's opens its line. */
function hasPlaceholder(text: string, mode: TaskMode): boolean {
  return PLACEHOLDERS.some(
    (placeholder) => placeholder.startsWith('_TODO_') === (mode === 'edit') && text.includes(placeholder),
  );
}

function isIntact(
  fields: Record<string, unknown>,
  { before, original }: Partial<Record<'before' | 'original', object>>,
): boolean {
  const required = fields.execution === 'human' ? REQUIRED_FIELDS : [...REQUIRED_FIELDS, 'plan_ref'];
  return (
    required.every((name) => Boolean(fields[name])) &&
    (!before || isDeepStrictEqual(fields, before)) &&
    (!original || isDeepStrictEqual(withoutLifecycle(fields), withoutLifecycle(original)))
  );
}
