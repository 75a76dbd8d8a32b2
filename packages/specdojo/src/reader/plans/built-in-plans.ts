import type { TaskMode } from '@tasuki/run-options';

// For projects that have no templates of their own.

const SUBJECT = `_PHASE_DESCRIPTION_

## The document

- \`name\`: _DELIVERABLE_NAME_
- \`overview\`: _DELIVERABLE_OVERVIEW_
- \`path\`: \`_DELIVERABLE_PATH_\`
- \`result\`: \`_RESULT_REF_\`
- \`depends_on\`: _DELIVERABLE_DEPENDS_ON_

_OTHER_DOCUMENTS_

_PROJECT_CONTEXT_`;

const ENDING = `Make no commit, and leave every \`status\` in frontmatter as it is. If you cannot finish, write a line
that starts with \`blocked:\` to standard error and exit with a code other than 0.

_COMMON_CONVENTIONS_`;

export const BUILT_IN_PLANS: Record<TaskMode, string> = {
  edit: `# Edit Plan: _TASK_ID_

${SUBJECT}

## Done when

_DONE_CRITERIA_GOALS_

## To finish

Change only the documents that the frontmatter lists as targets. Then replace each \`_TODO_\` line in the
result with what you did.

${ENDING}
`,
  review: `# Review Plan: _TASK_ID_

${SUBJECT}

## What to judge

_REVIEW_VIEWPOINT_DETAILS_

## To finish

Leave the document as it is. Replace each \`_TODO_\` in the result with your findings and your verdict.

${ENDING}
`,
};

export const BUILT_IN_VIEWPOINT = `### _VP_ID_ (_VP_ROLES_)

_VP_CRITERION_

_VP_COVERAGE_`;

export const BUILT_IN_FORM = `# Result

## Checked

_DONE_CRITERIA_CHECKLIST_

## Documents

_FINALIZE_TARGETS_CHECKLIST_

## Decision

_TODO_: approved, or sent back and why.
`;
