export const meta = {
  name: 'fix-findings',
  description:
    'Review committed changes, verify the findings, and land a checked fix for each that is confirmed',
  whenToUse:
    'After a commit, to have its faults mended. With no args it reviews the last commit. args may be a git ' +
    'range, a branch to compare with, or { range, focus, severity }.',
  phases: [
    { title: 'Review', detail: 'The review-changes workflow finds faults and verifies them' },
    { title: 'Fix', detail: 'One task for each confirmed finding: worktree, agent, checks, merge' },
  ],
  permissions: ['edit'],
  resultText: 'report',
};

const SEVERITIES = ['high', 'medium', 'low'];
const LAST_COMMIT = 'HEAD~1..HEAD';
const CAVEAT =
  'Uncommitted changes were neither reviewed nor fixed, and a fix to a file that has some cannot land.';

const request = readArgs(args);
const range = request.range ?? LAST_COMMIT;

// Side by side, so that the review does not follow from the user's files, and is kept when they change.
const [isDirty, review] = await Promise.all([
  hasUncommittedChanges(),
  workflow('review-changes', { range, focus: request.focus }),
]);
const isWanted = ({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(request.severity);
const findings = review.findings.filter(isWanted);

// Fixes to one file take turns, so that each sees the last and none pays for a conflict.
phase('Fix');
const files = [...new Set(findings.map(({ file }) => file))];
const fixes = (
  await Promise.all(files.map((path) => fixInTurn(findings.filter(({ file }) => file === path))))
).flat();

const [fixed, unchanged, unfixed] = ['fixed', 'unchanged', 'unfixed'].map((wanted) =>
  fixes.filter(({ status }) => status === wanted),
);
const { unverified, unreviewed } = review;
const belowSeverity = review.findings.length - findings.length;
const report = [
  ...fixes.map(describe),
  ...unverified.map((finding) => `${nameOf(finding)}\n  Left alone, because its sceptics failed.`),
  ...unreviewed.map(
    (gap) => `Not reviewed for ${gap.dimension}, because the auditor failed: ${gap.files.join(', ')}`,
  ),
  belowSeverity > 0 && `Left alone as less severe than ${request.severity}: ${belowSeverity}.`,
  isDirty && CAVEAT,
  review.files === 0
    ? `No changes to review in ${range}.`
    : `Fixed ${fixed.length} of ${findings.length} confirmed findings in ${range}.`,
];
return {
  range,
  fixed,
  unchanged,
  unfixed,
  unverified,
  unreviewed,
  belowSeverity,
  report: report.filter(Boolean).join('\n\n'),
};

/** A task starts from the last commit, so it could not see a fault in uncommitted work, let alone mend it. */
async function hasUncommittedChanges() {
  if (!/^diff --git "?a\/(?!\.tasuki\/|\.claude\/)/m.test(await diff())) return false;
  if (request.range === undefined) {
    throw new Error(
      'there are uncommitted changes, which cannot be fixed, because each fix starts from the last commit. ' +
        `Commit them first. To leave them out, name the commits to review, as in --args ${LAST_COMMIT}`,
    );
  }
  log(CAVEAT);
  return true;
}

async function fixInTurn(ofOneFile) {
  const done = [];
  for (const finding of ofOneFile) done.push({ ...finding, ...(await fix(finding)) });
  return done;
}

async function fix(finding) {
  const { file, line, dimension, title, detail, fix: suggestion, also = [] } = finding;
  const others = also.length > 0 ? also.map((other) => `${other.title}: ${other.detail}`) : undefined;
  const prompt = [
    `Fix: ${title}`,
    'A review confirmed the fault below. Make the smallest change that mends it, with a test if the project tests such things. ' +
      'Other fixes may have landed since, so the line may have moved. If the fault is gone, change nothing.',
    `<finding>\n${JSON.stringify({ file, line, title, detail, suggestion, also: others }, null, 2)}\n</finding>`,
  ];
  try {
    // The id names the finding, so a fix that has landed is not made again when this prompt is edited.
    const outcome = await task(prompt.join('\n\n'), {
      id: `${file}:${line} ${dimension} ${title}`,
      changes: 'optional',
    });
    if (outcome.status === 'blocked') return { status: 'unfixed', reason: outcome.reason };
    const { commit, branch, checked, changedFiles } = outcome;
    return { status: changedFiles.length > 0 ? 'fixed' : 'unchanged', commit, branch, checked };
  } catch (error) {
    return { status: 'unfixed', reason: error.message };
  }
}

function describe(entry) {
  const { status, commit, branch, checked, reason } = entry;
  if (status === 'unfixed') return `${nameOf(entry)}\n  Not fixed: ${reason.split('\n')[0]}`;
  if (status === 'unchanged') return `${nameOf(entry)}\n  The agent changed nothing.`;
  const where = branch ? `on branch ${branch}` : `in ${commit.slice(0, 7)}`;
  return `${nameOf(entry)}\n  Fixed ${where}, ${checked ? 'checks passed' : 'unchecked'}.`;
}

function nameOf({ file, line, title, severity }) {
  return `${file}:${line}: ${title} [${severity}]`;
}

function readArgs(given) {
  const input = typeof given === 'object' ? (given ?? {}) : { range: given?.toString() };
  const { range: named, focus = '', severity = 'low', ...unknown } = input;
  if (
    (named !== undefined && (typeof named !== 'string' || named.trim() === '' || named.includes('\n'))) ||
    typeof focus !== 'string' ||
    Object.keys(unknown).length > 0
  )
    throw new Error('args must be a git range, a branch to compare with, or { range, focus, severity }');
  if (!SEVERITIES.includes(severity))
    throw new Error(`args.severity must be one of ${SEVERITIES.join(', ')}`);
  const text = named?.trim();
  // One revision alone would be compared with the files on disk, and not with the last commit.
  return { range: text === undefined || text.includes('..') ? text : `${text}...HEAD`, focus, severity };
}
