import type { ScheduleEvent, TaskState } from '@tasuki/run-contracts';
import type { AgentStageRole } from '../types/agents.ts';
import { ALLOWED_FROM, recoveryMeta } from '@tasuki/schedule-runner/internal';

type CurrentState = {
  state: TaskState;
  last_ts?: string;
  last_by?: string;
  last_type?: ScheduleEvent['type'];
  last_msg?: string;
  refs?: Record<string, string>;
  meta?: Record<string, unknown>;
};

type StateSnapshot = { schedule_path: string; tasks: Record<string, CurrentState> };

type ScheduleNode = {
  id: string;
  kind: 'task' | 'milestone' | 'gate';
  depends_on: string[];
  duration_days: number;
  schedule_file: string;
  name?: string;
  owner?: string;
  local_id?: string;
  target_local_ids?: string[];
  phase_suffix?: string;
  phase_set?: string;
  phase_id?: string;
  cycle?: number;
  iteration?: number;
  tags?: string[];
  description?: string;
};

type ScheduleIndex = {
  nodes: Map<string, ScheduleNode>;
  files: string[];
  start_date: string | null;
  section_labels: Record<string, string>;
  file_start_dates: Map<string, string>;
  calendar: { timezone: string; workdays: Set<number>; holidays: Set<string>; work_hours_per_day: number };
};

const REFUSALS: Partial<Record<TaskState, string>> = {
  todo: 'task not started',
  blocked: 'task is blocked',
  done: 'task already done',
  cancelled: 'task cancelled',
};

export function checkCompletionBeforeIntegration(
  schedule: ScheduleIndex,
  snapshot: StateSnapshot,
  taskId: string,
  actor: string,
): { ok: boolean; reason?: string } {
  const kind = schedule.nodes.get(taskId)?.kind;
  const { state = 'todo', last_by: holder } = snapshot.tasks[taskId] ?? {};
  const refused = (reason: string): { ok: false; reason: string } => ({ ok: false, reason });
  if (!kind) return refused(`task not found in schedule: ${taskId}`);
  if (kind !== 'task') return refused(`cannot complete non-task node: ${taskId}`);
  if (!ALLOWED_FROM.complete.includes(state)) return refused(`${REFUSALS[state]}: ${taskId}`);
  if (holder !== actor)
    return refused(`task is being worked on by another actor: ${holder} (a human may override with --force)`);
  return { ok: true };
}

export function pipelineRecoveryMeta(input: {
  stage: AgentStageRole | 'integrate';
  evidenceRef?: string;
  stateRef?: string;
  runId?: string;
}): Record<string, string> {
  return recoveryMeta(input);
}

export function resolveClaimingActor(
  taskState: CurrentState | undefined,
  byOverride: string | undefined,
): { actor: string | undefined; resumed: boolean } {
  if (byOverride) return { actor: byOverride, resumed: false };
  if (taskState?.state !== 'doing' || !taskState.last_by) return { actor: undefined, resumed: false };
  process.stdout.write(`  Resuming with claiming actor: ${taskState.last_by}\n`);
  return { actor: taskState.last_by, resumed: true };
}
