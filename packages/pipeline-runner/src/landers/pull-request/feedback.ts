import type { Comment, Job } from '@tasuki/forge';
import { listPaths } from '@tasuki/repo-integration';
import { type TreeMerge } from '@tasuki/repo-integration/internal';
import type { Feedback } from '@tasuki/run-contracts';
import { failingLinesOf, singleLine, writeAtomically } from '@tasuki/run-system';
import type { TaskContext } from '../../loop/task-context.ts';
import { codeBlock, codeSpan } from '../../text/markdown.ts';
import type { Stop } from './markers.ts';
import type { PullRequests } from './pull-requests.ts';

const MOST_LOGS = 5;
const ROOM_FOR_LOGS = 20_000;

/** It becomes part of the task, so that each repair and the reviewing agent know of it too. */
export function describeComments(comments: readonly Comment[], stop: Stop | undefined): string | undefined {
  if (comments.length === 0) return undefined;
  const placeOf = ({ path, line }: Comment): string =>
    path ? `, on ${codeSpan(line ? `${path}:${line}` : path)}` : '';
  return [
    '# What the reviewers ask',
    'This task’s work is in the folder, and on a pull request. People who may write to the repository have commented on it. Do what they ask, even where it differs from the task, and keep what they have committed themselves. If a comment asks for no change, make none. Your final message is posted as the reply.',
    ...(stop ? ['An earlier try stopped, and said:', codeBlock(stop.reason)] : []),
    ...comments.flatMap((comment) => [`## ${comment.author}${placeOf(comment)}`, comment.body.trim()]),
  ].join('\n\n');
}

export async function feedbackOfJobs(
  attempt: TaskContext,
  { forge, mask }: PullRequests,
  failed: readonly Job[],
): Promise<Feedback> {
  const [some, parts, logs] = [failed.slice(0, MOST_LOGS), [] as string[], [] as string[]];
  for (const [index, job] of some.entries()) {
    const log = await forge.logOf(job);
    const whole = mask(
      [job.summary, log || `Its log cannot be read from here. ${job.url ?? ''}`].join('\n').trim(),
    );
    const file = attempt.fileOf(`ci-${index + 1}.log`);
    await writeAtomically(file, whole);
    logs.push(file);
    parts.push(`--- ${singleLine(job.name)}\n${failingLinesOf(whole, ROOM_FOR_LOGS / some.length)}`);
  }
  const names = failed.map(({ name }) => codeSpan(name)).join(', ');
  return { from: 'ci', text: `CI fails on its pull request: ${names}`, detail: parts.join('\n\n'), logs };
}

export function feedbackOfConflict(
  { files, explanation }: NonNullable<TreeMerge['conflict']>,
  other: string,
): Feedback {
  return { from: 'conflict', text: `conflict with ${other} in ${listPaths(files)}`, detail: explanation };
}
