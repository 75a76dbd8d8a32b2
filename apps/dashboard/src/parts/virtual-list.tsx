import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface VirtualListProps<Row> {
  label: string;
  rows: readonly Row[];
  /** `undefined` for a heading, which cannot be selected. */
  keyOf: (row: Row) => string | undefined;
  selected: string | undefined;
  onSelect: (key: string) => void;
  children: (row: Row) => ComponentChildren;
}

const ROW_HEIGHT = 32;
const SPARE_ROWS = 10;

/** A list box that draws only the rows in view. Arrows, Page Up and Down, Home and End move the selection. */
export function VirtualList<Row>(props: VirtualListProps<Row>): VNode {
  const { label, rows, keyOf, selected, onSelect, children } = props;
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const at = selected === undefined ? -1 : rows.findIndex((row) => keyOf(row) === selected);
  useLayoutEffect(() => {
    if (box.current && at >= 0) reveal(box.current, at);
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor((box.current?.clientHeight ?? 0) / ROW_HEIGHT) - 1;
    const steps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    const keys = rows.flatMap((row) => keyOf(row) ?? []);
    const next = keys.indexOf(selected ?? '') + steps[event.key as keyof typeof steps];
    const key = keys[Math.min(Math.max(next, 0), keys.length - 1)];
    if (key !== undefined) onSelect(key);
  };

  // The list is never taller than the screen.
  const mostInView = Math.ceil(Math.max(screen.height, innerHeight) / ROW_HEIGHT);
  const first = Math.max(Math.min(topRow, rows.length - mostInView) - SPARE_ROWS, 0);
  return (
    <div
      class="virtual"
      ref={box}
      role="listbox"
      aria-label={label}
      aria-activedescendant={at >= 0 ? `${id}-${at}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div style={{ height: rows.length * ROW_HEIGHT }}>
        {rows.slice(first, first + mostInView + 2 * SPARE_ROWS).map((row, offset) => {
          const [n, key] = [first + offset, keyOf(row)];
          return (
            <div
              key={n}
              id={`${id}-${n}`}
              class="virtual-row"
              style={{ top: n * ROW_HEIGHT, height: ROW_HEIGHT }}
              role={key === undefined ? 'presentation' : 'option'}
              aria-selected={key === undefined ? undefined : n === at}
              onClick={() => key !== undefined && onSelect(key)}
            >
              {children(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** With the row above it, which may be its heading. */
function reveal(box: HTMLElement, row: number): void {
  const least = (row + 1) * ROW_HEIGHT - box.clientHeight;
  box.scrollTop = Math.max(Math.min(box.scrollTop, (row - 1) * ROW_HEIGHT), least);
}
