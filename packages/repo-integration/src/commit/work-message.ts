import { fieldsOf, git, type GitSite } from '../git/git.ts';
import { baseOf, type TaskWorktree } from '../worktree/task-worktree.ts';

export interface MessageRules {
  /** For work whose agent has written none. */
  message: string;
  /** Tries `message` before the agent's, for a project whose programs read it. */
  fixedMessage?: boolean;
  /** One that the agent has given in its answer. It comes before those of its commits. */
  agentMessage?: string;
  /** Tried when the hooks have refused all the others. */
  spareMessage?: string;
}

const OWN_TRAILER = /^[ \t]*Tasuki-[\w-]+[ \t]*:.*$\n?/gim;

/** The messages to offer the hooks in turn, for the work up to `head`. None has a trailer of Tasuki's. */
export async function messagesFor(
  taskWorktree: TaskWorktree,
  worktree: GitSite,
  head: string,
  { message, fixedMessage, agentMessage, spareMessage }: MessageRules,
): Promise<string[]> {
  const [base, earlier] = [baseOf(taskWorktree), taskWorktree.progress.work];
  const format = ['--reverse', '--no-merges', '--no-commit-header', '--encoding=UTF-8', '--format=%B%x00'];
  const log = head === base ? '' : await git(worktree, ['rev-list', ...format, `${base}..${head}`, '--']);
  const own = fieldsOf(log).map(withoutOwnTrailers).filter(Boolean);
  const given = withoutOwnTrailers(message) || 'Apply a task';
  const isOneCommit = own.length === 1 || (earlier && own[0] === withoutOwnTrailers(earlier.message));
  const [usual, first] = [listing(given, own), own[0] && listing(own[0], own)];
  const inOrder = fixedMessage
    ? [usual, agentMessage, first]
    : [agentMessage, ...(isOneCommit ? [first, usual] : [usual, first])];
  // A hook may object to the list, or to all but the message that the agent wrote when it was told.
  const all = [...inOrder, own.at(-1), given, spareMessage];
  return [...new Set(all.map((text = '') => withoutOwnTrailers(text)))].filter(Boolean);
}

/** They decide what counts as done, so neither an agent nor a hook may write one. */
export function withoutOwnTrailers(text: string): string {
  return text.replaceAll('\0', '').replace(OWN_TRAILER, '').trim();
}

/** The message, with the subjects of the other commits that are folded into its own. */
function listing(message: string, commits: readonly string[]): string {
  const steps = commits.map(subjectOf).filter((step) => step !== subjectOf(message));
  const [body, trailers] = splitTrailers(message);
  return [body, steps.map((step) => `- ${step}`).join('\n'), trailers].filter(Boolean).join('\n\n');
}

/** Git reads trailers from the last paragraph alone. */
function splitTrailers(message: string): [string, string] {
  const start = message.lastIndexOf('\n\n');
  const last = message.slice(start + 2);
  const areTrailers = start > 0 && last.split('\n').every((line) => /^[\w-]+: /.test(line));
  return areTrailers ? [message.slice(0, start).trimEnd(), last] : [message, ''];
}

function subjectOf(message: string): string {
  return message.split('\n', 1).join('');
}
