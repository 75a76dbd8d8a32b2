import type { CallView } from '@tasuki/run-server/protocol';
import type { VNode } from 'preact';
import { Empty, Notice } from './notice.tsx';

const WORDS = { repair: 'Asked to repair its answer', fallback: 'Fell back on another agent' };

export function Retries({ retries }: Pick<CallView, 'retries'>): VNode {
  if (retries.length === 0) return <Empty title="No retries" />;
  return (
    <>
      {retries.map(({ at, kind, message }, n) => (
        <Notice
          key={n}
          tone="wait"
          message={`${WORDS[kind]} at ${new Date(at).toTimeString().slice(0, 8)}`}
          hint={message}
        />
      ))}
    </>
  );
}
