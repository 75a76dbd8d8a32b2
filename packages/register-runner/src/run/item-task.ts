import { join, relative } from 'node:path';
import { codeSpan, subjectOf } from '@tasuki/pipeline-runner';
import { TasukiError, type CommitMessages, type Task } from '@tasuki/run-contracts';
import { renderPlan, withPlan, type AgentPicks, type RecordHead, type TaskAgents } from '@tasuki/run-options';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { isOneOf, isUnset, NONE, type RegisterItem } from '../item.ts';
import { INDEX_NAME, type Entry, type TextFile } from '../records/read-register.ts';
import type { Register } from '../register.ts';

const EDIT_TYPES = ['todo', 'issue', 'change-request'] as const;
export const RUNNABLE_TYPES = [...EDIT_TYPES, 'question', 'risk'] as const;

const ITEM_SECTION = `## The item

- id: _PJR_ID_
- type: _PJR_TYPE_
- priority: _PJR_PRIORITY_
- owner: _PJR_OWNER_
- due: _PJR_DUE_

_PJR_BRIEF_`;

const CLOSING = `Leave the item's status alone: the runner hands it to a person for review.

_RESULT_STEP_

_COMMON_CONVENTIONS_`;

const EDIT_PLAN = `# Plan: _PJR_ID_ _PJR_TITLE_

Carry out this item of the project's register.

${ITEM_SECTION}

## How to work

Meet the item's conditions. If it has none, say in your report what you took it to mean.
${CLOSING}`;

const INVESTIGATION_PLAN = `# Investigation: _PJR_ID_ _PJR_TITLE_

Look into this item of the project's register, so that a person can decide on it.

${ITEM_SECTION}

## How to work

Report what you found, the evidence for it, the options, and the one that you recommend. Do not carry it out.
${CLOSING}`;

export function requireRunnable({ id, type }: RegisterItem): void {
  if (isOneOf(RUNNABLE_TYPES, type)) return;
  throw new TasukiError(
    'invalid_input',
    `Register item ${id} has type "${type}", which is not executable. Executable types: ${RUNNABLE_TYPES.join(', ')}.`,
  );
}

/** All that the item asks for, as its author wrote it. */
export function itemTextOf({ item, document }: Entry): string {
  return document ? splitFrontMatter(document.text).body : `${item.title}\n\n${item.description}\n`;
}

export function itemSubject({ id }: Pick<RegisterItem, 'id'>, text: string): string {
  return subjectOf(`exec(register ${id}): ${text}`);
}

export async function taskFor(
  { project, format }: Register,
  entry: Entry & { index?: TextFile },
  run: { stem: string; hash: string; picks: AgentPicks },
): Promise<Task> {
  const { item, document, index } = entry;
  const { id, title, targets } = item;
  const owner = isUnset(item.owner) ? undefined : item.owner;
  const agents = project.agentSelector.assign({ id, mode: 'edit', owner, stages: 'optional' }, run.picks);
  const head: RecordHead = {
    stem: run.stem,
    taskId: id,
    mode: 'edit',
    fields: { origin: 'register', targets },
    values: {
      TASK_ID: id,
      PJR_ID: id,
      PJR_TITLE: title,
      PJR_DESCRIPTION: item.description,
      PJR_TYPE: item.type,
      PJR_PRIORITY: item.priority,
      PJR_OWNER: item.owner,
      PJR_DUE: item.due,
      // The item's file may be untracked, and so absent from the worktree.
      PJR_BRIEF: itemTextOf(entry).trim(),
      PJR_INDEX_PATH: relative(project.root, index?.file ?? join(format.viewsDir, INDEX_NAME)),
      PJR_TICKET_REF: document ? codeSpan(relative(project.root, document.file)) : NONE,
    },
  };
  const isEdit = isOneOf(EDIT_TYPES, item.type);
  const [template, builtIn] = isEdit
    ? ['xep-register', EDIT_PLAN]
    : ['xep-register-investigate', INVESTIGATION_PLAN];
  const plan = await renderPlan(project, head, {
    templates: [template],
    builtIn,
    fields: { rulebook: 'none', name: title },
  });
  const commits = commitsFor(item, agents, project.id);
  return withPlan(
    project,
    {
      id,
      title,
      prompt: plan,
      hash: run.hash,
      changes: isEdit ? 'required' : 'optional',
      targets,
      commits,
      ...agents,
    },
    head,
    plan,
  );
}

function commitsFor(
  item: RegisterItem,
  { executors, reporters }: TaskAgents,
  projectId: string | undefined,
): CommitMessages {
  const work = itemSubject(item, item.title);
  const refs = `Refs: ${projectId === undefined ? '' : `${projectId}:`}${item.id}`;
  const agents = `Executor: ${executors[0]?.name}\nReporter: ${reporters[0]?.name ?? NONE}`;
  return {
    start: itemSubject(item, 'start'),
    work,
    records: itemSubject(item, 'review'),
    merge: `${work}\n\nTransition: start → review\n${agents}\n${refs}`,
    product: `${work}\n\n${refs}`,
  };
}
