import type { ScheduleEvent, TaskState } from '@tasuki/run-contracts';

/** `refs` and `meta` are those of the latest event that had any. */
export interface TaskRecord extends Pick<ScheduleEvent, 'refs' | 'meta'> {
  state: TaskState;
  last?: ScheduleEvent;
  /** The latest event that changed the state. */
  lastMove?: ScheduleEvent;
  claim?: ScheduleEvent;
  /** What had landed by then no longer counts. */
  reopening?: ScheduleEvent;
}

export const UNTOUCHED: TaskRecord = { state: 'todo' };

/** Applies the events to `records`, and gives it back. */
export function foldEvents(
  events: readonly ScheduleEvent[],
  records: Map<string, TaskRecord> = new Map(),
): Map<string, TaskRecord> {
  for (const event of events) {
    const before = records.get(event.task_id) ?? UNTOUCHED;
    const state = stateAfter(before.state, event.type);
    records.set(event.task_id, {
      state,
      last: event,
      refs: event.refs ?? before.refs,
      meta: event.meta ?? before.meta,
      lastMove: state === before.state && event.type !== 'block' ? before.lastMove : event,
      claim: event.type === 'claim' ? event : before.claim,
      reopening: event.type === 'reopen' ? event : before.reopening,
    });
  }
  return records;
}

function stateAfter(state: TaskState, type: ScheduleEvent['type']): TaskState {
  const started = state === 'doing' || state === 'blocked';
  switch (type) {
    case 'claim':
    case 'unblock':
      return 'doing';
    case 'block':
      return 'blocked';
    case 'complete':
      return 'done';
    case 'reopen':
      return state === 'done' ? 'todo' : state;
    case 'release':
      return started ? 'todo' : state;
    case 'cancel':
      return started ? 'todo' : 'cancelled';
    case 'note':
    case 'estimate':
    case 'link':
      return state;
  }
}
