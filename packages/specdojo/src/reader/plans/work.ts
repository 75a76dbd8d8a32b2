import { join, relative } from 'node:path';
import { TasukiError, type CommitMessages, type Task } from '@tasuki/run-contracts';
import { singleLine } from '@tasuki/run-system';
import {
  renderPlan,
  renderResult,
  withPlan,
  type AgentNeeds,
  type AgentPicks,
  type BriefContext,
  type FileText,
  type Project,
  type RecordHead,
  type Work,
} from '@tasuki/run-options';
import { BUILT_IN_FORM, BUILT_IN_PLANS } from './built-in-plans.ts';
import { gradeBeforeReview } from './grade.ts';
import type { Library } from './library.ts';
import { placeholdersOf } from './placeholders.ts';
import type { TaskFacts } from '../schedule/schedule-entries.ts';
import { subjectOf, type Subject } from './subject.ts';

interface Placement {
  stem: string;
  /** Whether flags may ask for a reporter, where no phase says. */
  stagesOptional?: boolean;
}

/** A plan is written anew for each run, so a change to it must not make a started task start over. */
const UNCHANGING_HASH = 'plan';

export function workOn(
  project: Project,
  facts: TaskFacts,
  openLibrary: () => Library,
  placement: Placement,
): Work {
  const { mode = 'edit', phase_set, phase_id, approach } = facts;
  const describe = async (): Promise<{ subject: Subject; head: RecordHead }> => {
    const library = openLibrary();
    const subject = subjectOf(facts, library);
    const fields = { approach, targets: subject.documents.map(({ id }) => id) };
    const values = await placeholdersOf(subject, library, project.records);
    return { subject, head: { stem: placement.stem, taskId: facts.id, mode, fields, values } };
  };
  const formFor = async (person: string): Promise<FileText> =>
    renderResult(project, (await describe()).head, person, {
      templates: [`xer-human-${approach}`],
      builtIn: BUILT_IN_FORM,
      fields: { plan_ref: undefined, execution: 'human' },
    });
  return {
    hash: UNCHANGING_HASH,
    mode,
    phase: phase_set && phase_id && `${phase_set}/${phase_id}`,
    formFor: facts.execution === 'human' ? formFor : undefined,
    resolve: (picks) => resolve(project, facts, placement, picks),
    brief: async (task, context) => brief(project, task, await describe(), context),
  };
}

function resolve(project: Project, facts: TaskFacts, placement: Placement, picks: AgentPicks): Task {
  const { id, name, mode = 'edit', capabilities, proficiency, agent, agent_pipeline } = facts;
  if (facts.execution === 'human' && picks.executor === undefined)
    throw new TasukiError(
      'no_agent',
      `Task requires human execution. Use --by <nickname> to override: ${id}`,
    );
  const pinned = typeof agent === 'string' ? { executor: agent } : agent;
  const [executor, reporter = {}] = agent_pipeline?.stages ?? (pinned?.reporter ? [{}] : []);
  const stages: AgentNeeds['stages'] = placement.stagesOptional
    ? 'optional'
    : executor && { executor, reporter };
  const agents = project.agentSelector.assign({ id, mode, capabilities, proficiency, pinned, stages }, picks);
  return { id: placement.stem, title: name, prompt: name, hash: UNCHANGING_HASH, ...agents };
}

async function brief(
  project: Project,
  task: Task,
  { subject, head }: { subject: Subject; head: RecordHead },
  context: BriefContext,
): Promise<Task> {
  const { name, owner, approach } = subject.facts;
  const [plans, results] = head.mode === 'edit' ? ['xep', 'xer'] : ['xrp', 'xrr'];
  const plan = await renderPlan(project, head, {
    templates: [`${plans}-${approach}`, plans],
    builtIn: BUILT_IN_PLANS[head.mode],
    fields: { rulebook: 'none', name, owner, on_critical_path: context.critical || undefined },
  });
  const grade = head.mode === 'review' ? `\n${await gradeBeforeReview(project, subject, context)}\n` : '';
  const scoped = {
    ...task,
    paths: subject.scope?.map((path) => relative(project.checkout, join(project.root, path))),
    targets: subject.documents.map(({ id }) => id),
    commits: commitMessages(subject.facts),
  };
  return withPlan(project, scoped, head, plan + grade, [`${results}-${approach}`]);
}

function commitMessages({ id, name }: TaskFacts): CommitMessages {
  const subject = (text: string): string => `exec(${id}): ${singleLine(text)}`;
  const work = subject('apply task changes');
  return {
    start: subject('prepare execution'),
    work,
    records: work,
    merge: subject(name),
    product: subject(name),
  };
}
