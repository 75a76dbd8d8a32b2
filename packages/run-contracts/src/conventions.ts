import type { AgentSpec } from './agents.ts';

/** Where and how a project keeps the plans, results and evidence of its tasks. */
export interface RecordKeeping {
  /** Holds `exec/plans`, `exec/results` and `exec/evidence`. */
  executionDir: string;
  /** Whether they land with the work. An agent that has no reporter then fills in its own result. */
  tracked: boolean;
  /** The key that holds a document's metadata in its frontmatter. */
  frontmatterKey: string;
  /** The actor in the evidence of a command. */
  runner: string;
  /** Default: English. */
  wording?: ResultWording;
}

/** The headings of a result, without their numbers. */
export interface ResultWording {
  edit: Record<'summary' | 'files' | 'handOff' | 'approach', string>;
  review: Record<'grade' | 'rationale' | 'improvements' | 'approach' | 'decision', string>;
  /** For the note on a refused change, in a result that has no hand-off section. */
  refusal: string;
  /** Stands for an empty list. */
  none: string;
  /** A result that still holds one of these has not been filled in. */
  placeholders: readonly string[];
}

/** The folders that a task works in. */
export interface TaskFolders {
  project: string;
  products: readonly { name: string; path: string }[];
}

/** The conventions of a project that is shared with another runner. */
export interface HouseRules {
  /** Names a task's branch, and its folder under `worktree.baseDir`. */
  placeOf(taskId: string): { branch: string; folder: string };
  /** Added to the environment of agents and commands. */
  environment(folders: TaskFolders): Record<string, string>;
  /** Gives an agent what it needs to work in the product repositories. */
  equip(agent: AgentSpec, folders: TaskFolders): AgentSpec;
  /** Whether a file says that a person has approved it, which no agent may make it say. */
  isApproved(path: string, text: string): boolean;
  /** Whether a check that the executor says it did not run blocks the task. */
  strictEvidence: boolean;
  /** Whether a run in place may change files outside its task's `paths`. */
  unscopedInPlace: boolean;
  reasons: ReasonWording;
}

/** The words for why a task is blocked. */
export interface ReasonWording {
  protectedFiles(paths: readonly string[]): string;
  movedHead(repository: string | undefined): string;
  changedSettings(names: readonly string[]): string;
  failedChecks(checks: readonly { id: string; summary: string }[]): string;
  failedValidations(commands: readonly string[]): string;
  /** `lastWords` is set if the agent's program exited by itself. */
  failedAgent(failure: { stage: string; message: string; lastWords?: string }): string;
}
