import { join, relative } from 'node:path';
import type { Task } from '@tasuki/run-contracts';
import { renderDocument, type DocumentRequest, type Placeholders } from './templates.ts';
import type { Project } from '../project/project.ts';
import type { FileText } from '../tasks/schedule.ts';
import type { TaskMode } from '../agents/agent-selector.ts';

/** What a plan and its result both say of themselves. */
export interface RecordHead {
  /** Names the two files. */
  stem: string;
  taskId: string;
  mode: TaskMode;
  /** More frontmatter for both, such as `origin`, `approach` and `targets`. */
  fields?: Record<string, unknown>;
  values?: Placeholders;
}

type Template = Pick<DocumentRequest, 'templates' | 'builtIn'> & { fields?: Record<string, unknown> };

export function renderPlan(project: Project, head: RecordHead, template: Template): Promise<string> {
  const result = relative(project.root, resultPathOf(project, head.stem));
  return renderDocument(project.records, {
    ...template,
    frontmatter: { ...identity(project, head, 'plan', 'ready'), ...template.fields, ...head.fields },
    values: { RESULT_REF: result, RESULT_STEP: project.records.resultStep(result), ...head.values },
  });
}

/** The result as it stands before the work, for `agent` to fill in. */
export async function renderResult(
  project: Project,
  head: RecordHead,
  agent: string | undefined,
  template?: Partial<Template>,
): Promise<FileText> {
  const { stem, mode } = head;
  const text = await renderDocument(project.records, {
    templates: [...(template?.templates ?? []), mode === 'edit' ? 'xer' : 'xrr'],
    builtIn: template?.builtIn ?? project.records.builtInResults[mode],
    frontmatter: {
      ...identity(project, head, 'result', 'in_progress'),
      plan_ref: `exec/plans/${stem}-plan.md`,
      started_at: new Date().toISOString(),
      agent,
      ...template?.fields,
      ...head.fields,
    },
    values: head.values ?? {},
  });
  return { path: resultPathOf(project, stem), text };
}

/** Gives the task its plan, as its prompt and as a record, and a result to fill in. */
export async function withPlan(
  project: Project,
  task: Task,
  head: RecordHead,
  plan: string,
  resultTemplates: string[] = [],
): Promise<Task> {
  const result = await renderResult(project, head, task.executors[0]?.name, { templates: resultTemplates });
  return {
    ...task,
    prompt: project.records.expandReferences(plan),
    mode: head.mode,
    documents: { stem: head.stem, plan, result: result.text },
  };
}

function identity(
  { id }: Project,
  { stem, taskId, mode }: RecordHead,
  kind: 'plan' | 'result',
  status: string,
): object {
  const name = `x${mode === 'edit' ? 'e' : 'r'}${kind === 'plan' ? 'p' : 'r'}-${stem.toLowerCase()}`;
  return {
    id: id ? `${id}:${name}` : name,
    type: `exec-${kind}`,
    task_id: taskId,
    mode,
    status,
    project_id: id,
  };
}

function resultPathOf({ records }: Project, stem: string): string {
  return join(records.executionDir, 'exec', 'results', `${stem}-result.md`);
}
