import type { GraphNode } from '@tasuki/operations';
import type { Problem, Question, Usage } from '@tasuki/run-contracts';
import type { CallView, RunListing, RunView, StageView } from '@tasuki/run-store';

// What the server and its page say to each other. The two ship together, so none of this is stored or versioned.

export type Action =
  | { type: 'resume' | 'cancel'; kind: RunListing['kind']; id: string }
  | { type: 'land'; id: string }
  | { type: 'answer'; id: string; questionId: string; answer: string };

/** What a person can do about something, as it stands. */
export interface Offer {
  actions: Exclude<Action, { type: 'answer' }>[];
  questions?: Question[];
}

export interface Overview {
  project: string;
  /** The most pressing first. */
  needs: Need[];
  runs: RunRow[];
  /** What this server is running itself. */
  hosted: string[];
  problems: Problem[];
}

export interface Need extends Offer {
  kind: RunListing['kind'] | 'item';
  id: string;
  title: string;
  state: string;
  reason?: string;
}

export interface RunRow extends Pick<RunListing, 'runId' | 'kind' | 'name' | 'updatedAt' | 'usage'> {
  /** For a task, the task's status. */
  state: string;
  title?: string;
  /** How far it has come, or why it stopped. */
  detail?: string;
}

export interface RunUpdate extends Offer, Pick<RunListing, 'runId' | 'name' | 'status'> {
  /** Given back as `after`, it brings only what has changed since. */
  cursor: string;
  /** If true, the calls and messages replace those that the page has. */
  isWhole: boolean;
  view: Omit<RunView, 'calls' | 'messages'>;
  /** By their place in the run. */
  calls: [number, CallView][];
  messages: RunView['messages'];
  problem?: Problem;
}

/** Text, or with a `note` that says so, as much of it as a page can bear. */
export interface Excerpt {
  text: string;
  note?: string;
}

export interface CallTexts {
  prompt?: Excerpt;
  /** For a call that failed its schema, the answer that was refused. */
  answer?: Excerpt;
  log?: Excerpt;
}

export interface TaskRow extends Offer {
  id: string;
  title: string;
  state: GraphNode['status'];
  reason?: string;
  isMilestone?: boolean;
  needs: readonly string[];
  /** Those of `needs` through which the critical path leads to it. */
  criticalNeeds: string[];
}

export interface TaskDetail {
  task: TaskRow;
  stages: StageView[];
  /** The names of its logs, for `tasks/ID/logs/NAME`. */
  logs: string[];
  usage?: Usage;
  branch?: string;
  target?: string;
  /** The commits that `tasks/ID/diffs/REPOSITORY` compares, once work has been committed. */
  changes: { repository: string; range: string }[];
  /** The executor's last message. */
  answer?: string;
  hint?: string;
}

export type { RegisterItem, RegisterListing } from '@tasuki/register-runner';
export type { CallView, RunView, StageView };
