import { hash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import { readTextFile } from '@tasuki/run-system';
import * as z from 'zod';
import { listOf, text } from '../yaml/fields.ts';
import { metadataIn, splitFrontMatter } from '../yaml/front-matter.ts';
import type { Project } from '../project/project.ts';
import type { Work } from './schedule.ts';
import { explainIssue } from '../yaml/schema-issues.ts';
import { changesSchema } from './task-definition.ts';
import { renderResult } from '../documents/plans-and-results.ts';

export const MAX_PLAN_BYTES = 1024 * 1024;

const headSchema = z.object({
  task_id: text.optional(),
  name: text.optional(),
  mode: z.enum(['edit', 'review']).default('edit'),
  changes: changesSchema.optional(),
  origin: text.optional(),
  approach: text.optional(),
  targets: listOf(text).optional(),
});

/** Work whose plan is already written. It gets a result only if the plan names its task. */
export async function readPlanFile(project: Project, path: string): Promise<Work> {
  const file = resolve(project.cwd, path);
  const [plan, yaml] = await Promise.all([readTextFile(file, MAX_PLAN_BYTES), import('yaml')]);
  const refuse = (message: string, hint?: string): never => {
    throw new TasukiError('invalid_input', message, { location: { file }, hint });
  };
  if (!plan.trim()) refuse('the plan is empty', 'Write what the agent should do.');
  const parsed = headSchema.safeParse(metadataIn(yaml, file, plan, project.records.frontmatterKey), {
    reportInput: true,
  });
  const {
    task_id: taskId,
    name,
    mode,
    changes,
    ...fields
  } = parsed.data ?? refuse(explainIssue(parsed.error?.issues ?? []).message);
  const stem = basename(file).replace(/(-plan)?\.md$/, '');
  // The same plan has the same id, so that a run which was cut short goes on.
  const id = `${stem.replace(/[^\w.-]+/g, '-').slice(0, 64)}-${digest(file)}`;
  const contentHash = digest(changes ? withoutChangesKey(plan) : plan);
  return {
    hash: contentHash,
    mode,
    resolve: (picks) => {
      if (picks.staged && !taskId && project.records.stagedPlanNeedsTaskId)
        refuse('--plan pipeline execution requires a plan with task_id in its frontmatter');
      const agents = project.agentSelector.assign({ id: stem, mode, stages: 'optional' }, picks);
      const prompt = project.records.expandReferences(plan);
      return {
        id,
        title: name ?? stem,
        prompt,
        hash: contentHash,
        mode,
        changes,
        targets: fields.targets,
        ...agents,
      };
    },
    brief: async (task) => {
      if (!taskId) return task;
      const result = await renderResult(project, { stem, taskId, mode, fields }, task.executors[0]?.name);
      return { ...task, documents: { stem, result: result.text } };
    },
  };
}

/** To add that key does not make it another task, whose agent would be paid again. */
function withoutChangesKey(plan: string): string {
  const { head, body } = splitFrontMatter(plan);
  const rest = head.replace(/^[ \t]*changes:.*\r?\n/m, '');
  return rest.trim() === '---' ? body : rest + plan.slice(head.length);
}

function digest(content: string): string {
  return hash('sha256', content).slice(0, 12);
}
