import { TasukiError, type EventListener } from '@tasuki/run-contracts';
import type { RegisterTarget } from '@tasuki/run-options';
import { lockOwner } from '@tasuki/run-system';
import { join } from 'node:path';
import { filterItems } from '../filter.ts';
import { parseItemId, parseWord, type RegisterItem } from '../item.ts';
import { isActive } from '../moves.ts';
import type { Register } from '../register.ts';
import { RUNNABLE_TYPES } from './item-task.ts';
import { readRunNote } from './run-note.ts';

/** The ids of the items to run, in order. */
export async function selectItems(
  register: Register,
  { items: wanted }: RegisterTarget,
  emit: EventListener,
): Promise<string[]> {
  if (wanted.ids) return withoutRepeats(wanted.ids.map(parseItemId), emit);
  const { items, problems } = await register.list();
  const [fault] = problems;
  if (fault) throw new TasukiError('invalid_config', fault.message, fault);

  const { priorities, statuses, limit } = wanted;
  const types =
    wanted.types?.map((word) => parseWord(RUNNABLE_TYPES, word, '--register-types')) ?? RUNNABLE_TYPES;
  const isDue = (item: RegisterItem): boolean =>
    isActive(item) && (statuses !== undefined || item.status === 'open' || isAbandoned(register, item.id));
  return filterItems(items, { types, priorities, statuses })
    .filter(isDue)
    .map(({ id }) => id)
    .toSorted()
    .slice(0, limit);
}

/** Held by the process that is running the item. */
export function runnerLockOf({ project }: Register, id: string): string {
  return join(project.schedule.locksDir, 'running', id.toLowerCase());
}

function isAbandoned(register: Register, id: string): boolean {
  return readRunNote(register.project, id)?.state === 'open' && !lockOwner(runnerLockOf(register, id));
}

function withoutRepeats(ids: string[], emit: EventListener): string[] {
  if (ids.length === 0) throw new TasukiError('invalid_input', '--register names no item');
  for (const id of new Set(ids.filter((candidate, index) => ids.indexOf(candidate) < index)))
    emit({ type: 'notice', message: `${id} is named more than once; the duplicate is skipped` });
  return [...new Set(ids)];
}
