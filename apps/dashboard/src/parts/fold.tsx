import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface FoldProps {
  summary: ComponentChildren;
  startsOpen: boolean;
  /** Called only while it is open, so that what is folded away costs nothing. */
  children: () => ComponentChildren;
}

export function Fold({ summary, startsOpen, children }: FoldProps): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="fold" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}
