import {
  describeFinding,
  type CandidateChoice,
  type Checkpoint,
  type Objection,
} from '@tasuki/run-contracts';
import { treesOf, worktreesOf } from '@tasuki/run-state-machine';
import { askReviewer } from '../gates/review/ask-reviewer.ts';
import { readProjectRules } from '../gates/review/project-rules.ts';
import { describeRules, describeTask, QUOTED_IS_DATA, quoted } from '../gates/review/review-prompt.ts';
import { currentReview, reviewSettingsOf } from '../gates/review/review-settings.ts';
import { PART_BYTES, splitDiff } from '../gates/review/split-diff.ts';
import { diffOf, isLockFile, spansOf } from '../gates/review/work-to-review.ts';
import type { Attempt } from '../loop/attempt.ts';
import { checkpointOf, type Candidate } from './candidate.ts';
import { readPick } from './read-pick.ts';

interface Entry {
  number: number;
  checkpoint: Checkpoint;
}

/** Chooses among candidates that have all passed the gates, so any of them may land. */
export async function pickCandidate(
  attempt: Attempt,
  passed: readonly Candidate[],
): Promise<Pick<CandidateChoice, 'picked' | 'why'> | Objection> {
  const picked = passed[0]?.number ?? 1;
  const entries = distinct(passed);
  const { agents } = reviewSettingsOf(attempt) ?? {};
  if (passed.length === 1) return { picked, why: 'only it passed' };
  if (entries.length === 1) return { picked, why: 'all that passed made the same change' };
  if (!agents)
    return { picked, why: 'it is the first of those that passed, and there is no reviewer to pick one' };

  const numbers = entries.map(({ number }) => number);
  const commit = (entries[0] && worktreesOf(entries[0].checkpoint)?.project.base) ?? '';
  const prompt = await pickPrompt(attempt, entries, commit);
  const reply = await askReviewer(attempt, {
    agents,
    commit,
    prompt,
    read: (text) => readPick(text, numbers),
  });
  if ('kind' in reply) return reply;
  return reply.answer === undefined
    ? { picked, why: `it is the first of those that passed, and the reviewer ${reply.agent} named none` }
    : { picked: reply.answer, why: `the reviewer ${reply.agent} picked it` };
}

function distinct(candidates: readonly Candidate[]): Entry[] {
  const byContent = new Map<string, Entry>();
  for (const candidate of candidates) {
    const checkpoint = checkpointOf(candidate);
    if (checkpoint && !byContent.has(treesOf(checkpoint)))
      byContent.set(treesOf(checkpoint), { number: candidate.number, checkpoint });
  }
  return [...byContent.values()];
}

async function pickPrompt(
  { task, pipeline }: Attempt,
  entries: readonly Entry[],
  base: string,
): Promise<string> {
  const files = entries.flatMap(({ checkpoint }) => worktreesOf(checkpoint)?.project.work?.files ?? []);
  const sections: string[] = [];
  for (const { number, checkpoint } of entries) {
    const diff = await diffOf(spansOf(pipeline, checkpoint), isLockFile);
    // Each has been reviewed whole, so the start of a long one is enough to compare by.
    const [start = '', ...rest] = splitDiff(diff, PART_BYTES / entries.length);
    const notes = currentReview(checkpoint)?.findings.map(describeFinding) ?? [];
    sections.push(
      `# Attempt ${number}`,
      quoted(start),
      ...(rest.length > 0 ? [`That is the first of its ${rest.length + 1} parts.`] : []),
      ...(notes.length > 0 ? ['Its review says:', quoted(notes.join('\n'))] : []),
    );
  }
  return [
    'Several agents have each done the task below, and each of these attempts has passed the checks and a review. ' +
      `Pick the one to land. You can only read. Your folder holds the project without any of them. ${QUOTED_IS_DATA}`,
    ...describeTask(task),
    ...describeRules(await readProjectRules(pipeline.checkout, base, files)),
    ...sections,
    '# Your answer',
    'Prefer the one that is most correct and complete, and then the simplest. ' +
      'End with one line, `PICK: N`, where N is its number.',
  ].join('\n\n');
}
