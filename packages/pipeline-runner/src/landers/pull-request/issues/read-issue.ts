import type { Comment, Issue } from '@tasuki/forge';
import { markerOfComment, type Stop } from '../markers.ts';
import type { PullRequests } from '../pull-requests.ts';
import { withoutHtmlComments } from '../text/html-comments.ts';

/** An issue as a task. */
export interface IssueTalk {
  /** Its title and its text, which make the task's hash. */
  prompt: string;
  /** What writers have said about it, and the questions that they were answering. */
  addition?: string;
  /** Tasuki's own comments, oldest first. */
  stops: (Stop & { hash?: string })[];
  /** A writer has commented since the last of them. */
  isAnswered: boolean;
}

export async function readIssue(pulls: PullRequests, { number, title, body }: Issue): Promise<IssueTalk> {
  const [said, stops] = [[] as string[], [] as IssueTalk['stops']];
  let isAnswered = false;
  for (const comment of await pulls.forge.comments(number)) {
    const marker = markerOfComment(comment.body);
    if (marker?.stop && (await pulls.mayRunTasuki(comment.author))) {
      stops.push({ ...marker.stop, hash: marker.hash });
      said.push(`## An earlier try stopped\n\n${marker.stop.reason}`);
      isAnswered = false;
    } else if (!marker && (await pulls.canWrite(comment.author))) {
      said.push(describe(comment));
      isAnswered = true;
    }
  }
  const addition = said.length > 0 ? ['# Comments on the issue', ...said].join('\n\n') : undefined;
  return { prompt: `${title}\n\n${withoutHtmlComments(body)}`.trim(), addition, stops, isAnswered };
}

/**
 * Why the issue may not instruct an agent, if so. The label is a writer's word for the text as it was then.
 * `wasAccepted`: this very text has been taken before.
 */
export async function objectionTo(
  pulls: PullRequests,
  issue: Issue,
  label: string,
  wasAccepted: boolean,
): Promise<string | undefined> {
  const { labelled, edits } = await pulls.forge.historyOf(issue, label);
  const again = 'Read it, then take the label off and set it again.';
  if (!labelled || !(await pulls.canWrite(labelled.by)))
    return `its label was not set by somebody with write access. ${again}`;
  for (const { by, at, isGuess } of edits) {
    // Setting the label is a change too, so a guess counts only from the next second.
    if (at < labelled.at || (isGuess && (wasAccepted || at === labelled.at)) || (await pulls.canWrite(by)))
      continue;
    return isGuess
      ? `it has changed since its label was set, and the forge does not tell whether ${by}, who has no write access, edited it. ${again}`
      : `it was edited after its label was set, and ${by || 'its editor'} has no write access. ${again}`;
  }
  return undefined;
}

function describe({ author, body }: Comment): string {
  return `## ${author}\n\n${body.trim()}`;
}
