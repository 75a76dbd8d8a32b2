import type { VNode } from 'preact';
import { nameOf, StatusIcon } from './status.tsx';

export function Search({ label, onSearch }: { label: string; onSearch: (query: string) => void }): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      onInput={({ currentTarget }) => onSearch(currentTarget.value)}
    />
  );
}

interface StateFilterProps {
  /** The state of each thing in the list. */
  states: readonly string[];
  chosen: string | undefined;
  onChoose: (state: string | undefined) => void;
}

/** Counts the things in each state. A press shows only those, and another shows all again. */
export function StateFilter({ states, chosen, onChoose }: StateFilterProps): VNode {
  const counts = new Map<string, number>(chosen === undefined ? [] : [[chosen, 0]]);
  for (const state of states) counts.set(state, (counts.get(state) ?? 0) + 1);
  return (
    <div class="chips" role="group" aria-label="Show only">
      {[...counts.keys()].sort().map((state) => (
        <button
          key={state}
          aria-pressed={state === chosen}
          onClick={() => onChoose(state === chosen ? undefined : state)}
        >
          <StatusIcon state={state} />
          {counts.get(state)?.toLocaleString('en')} {nameOf(state)}
        </button>
      ))}
    </div>
  );
}
