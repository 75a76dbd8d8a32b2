import type { BlockReason, Checkpoint, RecordKeeping, ResultWording } from '@tasuki/run-contracts';
import { codeSpan, plainLine } from '../../text/markdown.ts';
import { extraMerges } from '../../workspaces/changes.ts';
import { describeFiles, handOff, quoteDetail, workDone } from '../render-result.ts';

export const ENGLISH: ResultWording = {
  edit: { summary: 'Work done', files: 'Changed files', handOff: 'Hand-off', approach: 'Approach' },
  review: {
    grade: 'Grade',
    rationale: 'Rationale',
    improvements: 'Improvements',
    approach: 'Approach',
    decision: 'Decision',
  },
  refusal: 'Refused change',
  none: 'None',
};

const NOTE = 'agent-protection-handoff';
const MERGES_MARK = '<!-- tasuki:product-merges -->';

/** The body of a result, from the report or else from the executor's own account. */
export function renderBody(checkpoint: Checkpoint, files: readonly string[], wording: ResultWording): string {
  const { report } = checkpoint;
  const list = (items: readonly string[]): string =>
    (items.length > 0 ? items : [wording.none]).map((item) => `- ${item}`).join('\n');
  if (report?.mode === 'review') {
    const { review } = wording;
    return numbered('Review Result', [
      [review.grade, plainLine(report.grade_check)],
      [review.rationale, list(report.rationale.map(plainLine))],
      [review.improvements, list([...report.improvements.map(plainLine), ...handOff(checkpoint)])],
      [review.approach, plainLine(report.approach)],
      [review.decision, `- verdict: ${report.verdict}`],
    ]);
  }
  const { edit } = wording;
  return numbered('Edit Result', [
    [edit.summary, list(workDone(checkpoint))],
    [edit.files, list(describeFiles(checkpoint, files))],
    [edit.handOff, list(handOff(checkpoint))],
    [edit.approach, report?.mode === 'edit' ? plainLine(report.approach) : list([])],
  ]);
}

/** Puts the note on a refused change at the end of the hand-off section, or in a new last section. */
export function withRefusalNote(
  body: string,
  problem: BlockReason,
  { wording = ENGLISH, frontmatterKey: key }: RecordKeeping,
): string {
  const sections = withoutNotes(body).split(/^(?=## )/m);
  const note = [
    `<!-- ${key}:${NOTE} -->`,
    plainLine(problem.reason),
    ...quoteDetail(problem),
    `<!-- /${key}:${NOTE} -->`,
  ].join('\n\n');
  const titles = [wording.edit.handOff, wording.refusal];
  let at = sections.findIndex((text) => titles.some((title) => text.split('\n', 1)[0]?.endsWith(title)));
  if (at < 0) at = sections.push(`## ${sections.length}. ${wording.refusal}`) - 1;
  return sections.map((text, n) => (n === at ? `${text.trimEnd()}\n\n${note}` : text.trimEnd())).join('\n\n');
}

export function withExtraMerges(body: string, checkpoint: Checkpoint): string {
  const rows = extraMerges(checkpoint).map(({ name, commit }) => `| ${name} | ${codeSpan(commit)} |`);
  const table = ['| Repository | Merge commit |', '| --- | --- |', ...rows].join('\n');
  return rows.length === 0 ? body : [body.trimEnd(), MERGES_MARK, table].join('\n\n');
}

/** Without what the runner added for an earlier end. */
export function withoutNotes(body: string): string {
  return body
    .replace(
      new RegExp(`<!-- \\w+:${NOTE} -->(?:[^]*^<!-- /\\w+:${NOTE} -->\\n*|[^]*?(?=^## |(?![^])))`, 'm'),
      '',
    )
    .replace(new RegExp(`${MERGES_MARK}\\n\\n(\\|.*\\n?)+`), '');
}

function numbered(title: string, sections: readonly [string, string][]): string {
  return [`# ${title}`, ...sections.flatMap(([heading, text], n) => [`## ${n + 1}. ${heading}`, text])].join(
    '\n\n',
  );
}
