import { codeSpan } from '@tasuki/pipeline-runner';
import { closingInstructions, coverageTargets, EARLIER_WORK } from '@tasuki/pipeline-runner/internal';
import { LEAVE_RECORDS_ALONE, REASONS } from '@tasuki/specdojo/internal';
import { frontmatterOf } from '../options/project-files.ts';
import type { ParentValidationEntry } from '../types/agents.ts';
import { checksOf } from './checks.ts';

type CoverageSource = 'declared' | 'initial-changes' | 'none';

type ExecutorPromptOptions = {
  resumed?: boolean;
  existingChanges?: readonly string[];
  initialChangeTargets?: readonly string[];
  resumeHandoff?: readonly string[];
  /** Not used: the plan and `initialChangeTargets` decide it. */
  coverageSource?: CoverageSource;
};

const RULES = [
  LEAVE_RECORDS_ALONE,
  'Do not commit, and leave git’s configuration alone.',
  'Put each identifier that holds an underscore in backticks.',
  'Report a check as `requires_human` only if no agent could do it, and as `not_applicable` only if the project does not have it.',
];

const TARGET_HEADINGS: Record<CoverageSource, string> = {
  declared: 'Finish and check each of the plan’s targets:',
  'initial-changes':
    'The plan declares no targets. These paths, which the first attempt changed, are a lower bound of the work:',
  none: '',
};

export function buildExecutorPrompt(
  plan: string,
  parentValidations: readonly ParentValidationEntry[] = [],
  options: ExecutorPromptOptions = {},
): string {
  const { resumed, initialChangeTargets, resumeHandoff = [], existingChanges = [] } = options;
  const checks = checksOf({ pipeline: { parent_validations: [...parentValidations] } });
  const { source, targets } = resolveResumedCoverageTargets(plan, initialChangeTargets);
  const earlierWork = [
    ...EARLIER_WORK,
    ...listUnder(TARGET_HEADINGS[source], targets.map(codeSpan)),
    ...listUnder('Handed on from the last attempt:', resumeHandoff),
    ...listUnder('Already changed:', existingChanges.map(codeSpan)),
  ];
  return [
    plan.trimEnd(),
    '---',
    ...listUnder('# Pipeline executor stage instructions', RULES),
    ...listUnder(
      'The runner runs these parent validations afterwards, so leave them to it:',
      checks.map(({ id, command }) => `${id}: ${codeSpan(command)}`),
    ),
    ...(resumed ? earlierWork : []),
    ...closingInstructions(REASONS, resumed ? coverageTargets(targets, ['a file that you worked on']) : []),
  ].join('\n\n');
}

export function resolveResumedCoverageTargets(
  plan: string,
  initialChangeTargets: readonly string[] = [],
): { source: CoverageSource; targets: string[] } {
  const { task_id, targets: written } = frontmatterOf(plan);
  const declared = distinct(task_id && Array.isArray(written) ? written : []);
  const targets = [...coverageTargets(declared, distinct(initialChangeTargets))];
  if (targets.length === 0) return { source: 'none', targets };
  return { source: declared.length > 0 ? 'declared' : 'initial-changes', targets };
}

function distinct(values: readonly unknown[]): string[] {
  return [...new Set(values.flatMap((value) => (typeof value === 'string' && value.trim()) || []))];
}

function listUnder(heading: string, items: readonly string[]): string[] {
  return items.length > 0 ? [heading, items.map((item) => `- ${item}`).join('\n')] : [];
}
