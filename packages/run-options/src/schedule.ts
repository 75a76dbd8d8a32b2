import type { SourceLocation, Task } from '@tasuki/run-contracts';
import type { AgentPicks } from './staffing.ts';

export interface ScheduleNode {
  id: string;
  title: string;
  needs: readonly string[];
  /** In any one unit. It decides the critical path. */
  duration: number;
  /** Where it is written. */
  location?: SourceLocation;
  /** Absent for a milestone or a gate, which is never run and is met when its own needs are. */
  task?: {
    hash: string;
    /** Throws if no agent can take it. */
    resolve(picks: AgentPicks): Task;
  };
}

export interface ScheduleSettings {
  /** In first-in, first-out order. */
  readNodes(): Promise<ScheduleNode[]>;
  eventsDir: string;
  /** For views that are derived from the events. */
  generatedDir: string;
  locksDir: string;
  /** Whether `exec run --task` works in the user's checkout unless `--worktree` is given. */
  manualInPlace: boolean;
}
