import { fillTemplate, readTemplate, type Placeholders, type RecordSettings } from '@tasuki/run-options';
import { BUILT_IN_VIEWPOINT } from './built-in-plans.ts';
import type { Deliverable } from './catalog.ts';
import type { Library } from './library.ts';
import type { Subject } from './subject.ts';

/** The templates themselves tell the agent what this word means. */
const MISSING = '_MISSING_';

/** What the templates of plans and results may ask about a task. */
export async function placeholdersOf(
  subject: Subject,
  library: Library,
  records: RecordSettings,
): Promise<Placeholders> {
  const { facts, deliverable, practices, documents } = subject;
  const references = (ids: readonly string[]): string[] => ids.map((id) => `[[${library.qualify(id)}]]`);
  const needs = references(deliverable?.depends_on ?? []);
  const context = references(library.layout.context.filter((id) => id !== deliverable?.local_id));
  const others = [...documents.slice(1), practices.rulebook].flatMap((document) => document?.path ?? []);
  return {
    TASK_ID: facts.id,
    PHASE_DESCRIPTION: (facts.description ?? facts.name).trim(),
    DELIVERABLE_NAME: deliverable?.name ?? facts.local_id ?? MISSING,
    DELIVERABLE_OVERVIEW: deliverable?.overview?.trim() ?? '-',
    DELIVERABLE_PATH: deliverable?.path ?? MISSING,
    DELIVERABLE_DEPENDS_ON: needs.length > 0 ? needs.map((need) => `\n  - ${need}`).join('') : '-',
    TARGET_DELIVERABLES: list(documents.map(({ id, path = MISSING }) => `\`${id}\`: \`${path}\``)),
    FINALIZE_TARGETS_CHECKLIST: list(documents.map(({ id, path = id }) => `[ ] \`${path}\``)),
    OTHER_DOCUMENTS: section('These belong to the task too:', [...new Set(others)].map(code)),
    PROJECT_CONTEXT: section('Project context, to read first:', context),
    IMPLEMENTATION_EVIDENCE: list(
      (deliverable?.evidence_refs ?? []).map(({ path, purpose = '-' }) => `${code(path)}: ${purpose}`),
    ),
    RULEBOOK_REF: practices.rulebook?.path ?? MISSING,
    RULEBOOK_INCLUDES: practices.includes.map(({ path }) => code(path)).join(', ') || MISSING,
    RECIPE_REF: practices.recipe?.path ?? MISSING,
    SAMPLE_REF: practices.sample?.path ?? MISSING,
    TEMPLATE_REF: practices.template?.path ?? MISSING,
    SCHEMA_REF: (deliverable && library.schemaOf(deliverable)) ?? '',
    ...ownerValues(facts.owner, deliverable, library),
    ...(await reviewValues(deliverable, library, records)),
  };
}

function ownerValues(
  owner: string | undefined,
  deliverable: Deliverable | undefined,
  library: Library,
): Placeholders {
  const role = library.role(owner);
  const criteria = deliverable?.done_criteria ?? [];
  const own = criteria.filter(({ roles }) => !owner || roles.length === 0 || roles.includes(owner));
  const downstream = criteria.filter((criterion) => !own.includes(criterion));
  const goals = [
    section(
      'The owner’s goals:',
      own.map(({ text }) => text),
    ),
    section(
      'What other roles need from it, as their input:',
      downstream.map(({ roles, text }) => `[${roles.join(', ')}] ${text}`),
    ),
  ];
  const viewpoints = library.viewpoints.viewpoints.filter((viewpoint) => viewpoint.role === owner);
  return {
    OWNER_ROLE_LABEL: role?.name ? `${owner} (${role.name})` : (owner ?? MISSING),
    OWNER_ROLE_NOTE: role?.project_note?.trim() ?? MISSING,
    OWNER_ROLE_VIEWPOINTS: list(viewpoints.map(({ id, title = id, check = '-' }) => `${title}: ${check}`)),
    DONE_CRITERIA_GOALS: goals.filter(Boolean).join('\n\n') || MISSING,
    DONE_CRITERIA_CHECKLIST: list(criteria.map(({ text }) => `[ ] ${text}`)),
  };
}

async function reviewValues(
  deliverable: Deliverable | undefined,
  library: Library,
  records: RecordSettings,
): Promise<Placeholders> {
  const { viewpoints, coverage_types } = library.viewpoints;
  const points = (deliverable?.done_criteria ?? []).map((criterion, index) => {
    const viewpoint = viewpoints.find(({ id }) => id === criterion.viewpoint);
    const coverage = coverage_types.filter(({ id }) => viewpoint?.coverage_types.includes(id));
    const covered = section(
      '**coverage_required:**',
      coverage.map(({ id, description = '-' }) => `${id}: ${description}`),
    );
    return {
      VP_ID: `RVP-${String(index + 1).padStart(3, '0')}`,
      VP_ROLES: criterion.roles.join(', '),
      VP_VIEWPOINT: criterion.viewpoint ?? '-',
      VP_CRITERION: criterion.text,
      VP_COVERAGE: covered && `${covered}\n\n`,
      VP_CHECK: viewpoint?.check ?? '-',
      VP_EVIDENCE: viewpoint?.evidence ?? '-',
    };
  });
  const forEachPoint = async (name: string): Promise<string> => {
    const template = (await readTemplate(records, [name])) ?? BUILT_IN_VIEWPOINT;
    return points.map((point) => fillTemplate(template, point).trim()).join('\n\n') || MISSING;
  };
  const cell = (text: string): string => text.replaceAll('|', '\\|').replace(/\s+/g, ' ');
  return {
    REVIEW_VIEWPOINT_ROWS: points
      .map(
        (point) =>
          `| ${[point.VP_ID, point.VP_ROLES, point.VP_VIEWPOINT, point.VP_CRITERION].map(cell).join(' | ')} |`,
      )
      .join('\n'),
    REVIEW_VIEWPOINT_DETAILS: await forEachPoint('xrp-viewpoint-detail'),
    REVIEW_RESULT_SECTIONS: await forEachPoint('xrr-viewpoint-detail'),
  };
}

function section(heading: string, items: readonly string[]): string {
  return items.length > 0 ? `${heading}\n\n${list(items)}` : '';
}

function list(items: readonly string[]): string {
  return items.map((item) => `- ${item.trim()}`).join('\n') || MISSING;
}

function code(text: string): string {
  return `\`${text}\``;
}
