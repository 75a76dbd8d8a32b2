import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeProblem, isTasukiError } from '@tasuki/run-contracts';
import { captureCommand, describeEnd, localCommands, succeeded } from '@tasuki/run-system';
import { stringify } from 'yaml';
import * as z from 'zod';
import { compactTime, type BriefContext, type Project } from '@tasuki/run-options';
import { fromRoot, readData } from '../files.ts';
import type { DocumentRef } from './library.ts';
import type { Subject } from './subject.ts';

const SCRIPT = 'tools/grade/run-per-document.sh';
const TIMEOUT_MS = 60 * 60_000;

const gradeSchema = z.object({
  content_hash: z.string(),
  verdict: z.unknown().optional(),
  score: z.unknown().optional(),
  graded_at: z.unknown().optional(),
  findings: z.unknown().optional(),
});

interface Graded extends DocumentRef {
  target: 'kata' | 'deliverable';
}

/** Grades the document under review unless its grade is fresh, and gives the plan's section on that. */
export async function gradeBeforeReview(
  project: Project,
  subject: Subject,
  context: BriefContext,
): Promise<string> {
  const document = gradedDocument(project, subject);
  if (!document) return section(['outcome: not-run, since the document was not found']);

  const wasFresh = readGrade(project, document).freshness === 'fresh';
  const outcome = wasFresh ? 'skipped' : await runGrader(project, subject.facts.id, document, context);
  const { freshness, file, stored } = readGrade(project, document);
  const facts = section([
    `outcome: ${outcome}`,
    `freshness: ${freshness}`,
    `file: \`${fromRoot(project.root, file)}\``,
  ]);
  return stored ? `${facts}\n\n~~~~yaml\n${stringify(stored)}~~~~` : facts;
}

/** A review of a practice's upkeep is about that practice. */
function gradedDocument({ root }: Project, { facts, documents, practices }: Subject): Graded | undefined {
  const practice = facts.approach?.endsWith('-maintenance') === true;
  const { id, path } = (practice ? (documents[1] ?? practices.rulebook) : documents[0]) ?? {};
  return id && path && existsSync(join(root, path))
    ? { id, path, target: practice ? 'kata' : 'deliverable' }
    : undefined;
}

function readGrade(
  { root, records }: Project,
  { id, path }: Graded,
): { freshness: string; file: string; stored?: object } {
  const file = join(records.executionDir, 'grade', 'results', `${id.replaceAll(':', '.')}.yaml`);
  if (!existsSync(file)) return { freshness: 'missing', file };
  try {
    const { content_hash, ...stored } = readData(file, gradeSchema).value;
    const fresh = content_hash === hash('sha256', readFileSync(join(root, path)));
    return { freshness: fresh ? 'fresh' : 'stale', file, stored };
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    return { freshness: `unreadable (${describeProblem({ message: error.message })})`, file };
  }
}

async function runGrader(
  project: Project,
  taskId: string,
  { target, path }: Graded,
  context: BriefContext,
): Promise<string> {
  const { id, root, env } = project;
  if (!id || context.dryRun || !existsSync(join(root, SCRIPT))) return 'not-run';
  const runId = `review-${id}-${taskId}-${compactTime(new Date())}`.replace(/[^\w.-]+/g, '-');
  const kind = target === 'kata' ? ['--kind', 'all'] : [];
  context.onNotice?.(`grading ${path}`);
  const { end, output } = await captureCommand(
    context.commands ?? localCommands,
    {
      purpose: 'script',
      argv: ['bash', SCRIPT, '--run-id', runId, '--project', id, '--target', target, ...kind, '--path', path],
      cwd: root,
      env,
      timeoutMs: TIMEOUT_MS,
      signal: context.signal,
    },
    { keep: 400 },
  );
  if (succeeded(end)) return 'executed';
  context.onNotice?.(`the grader ${describeEnd(end)}, and the review goes on. ${output}`.trim());
  return 'failed';
}

function section(facts: string[]): string {
  const advice =
    'Answer `grade-stale` or `grade-unavailable` if you cannot judge the document without a fresh grade.';
  return ['## Grade', facts.map((fact) => `- ${fact}`).join('\n'), advice].join('\n\n');
}
