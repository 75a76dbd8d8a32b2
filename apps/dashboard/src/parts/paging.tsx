import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

/** The start of a long list, and while some of it is left, a button that shows more. */
export function usePaging<T>(all: T[], pageSize: number): [shown: T[], more: VNode | false] {
  const [count, setCount] = useState(pageSize);
  const more = all.length > count && (
    <button class="more" onClick={() => setCount(2 * count)}>
      Show more ({(all.length - count).toLocaleString('en')} left)
    </button>
  );
  return [all.slice(0, count), more];
}
