import type { GraphNode } from '@tasuki/operations';
import { shellWord } from '@tasuki/run-system';
import type { TaskRow } from '../protocol.ts';

export function rowOfNode(node: GraphNode): TaskRow {
  const { id, title, kind, status, needs, criticalNeeds } = node;
  const isMilestone = kind === 'milestone' || undefined;
  return {
    id,
    title,
    state: status,
    reason: reasonOf(node),
    isMilestone,
    needs,
    criticalNeeds,
    actions: actionsFor(node),
  };
}

function reasonOf({ kind, status, reason, cause, stage, resume }: GraphNode): string | undefined {
  const where = stage && stage !== 'done' ? `stage: ${stage}` : undefined;
  if (kind === 'unlisted') {
    const wayOn = resume && `"tasuki ${resume.map(shellWord).join(' ')}" goes on with it`;
    return [reason ?? where, wayOn].filter(Boolean).join('; ') || undefined;
  }
  if (status === 'needs-you' || cause === 'agent') return reason;
  // The rest of a reason quotes a check's output, which the page shows in its place.
  return status === 'running' || status === 'interrupted' ? where : reason?.split('\n', 1)[0];
}

function actionsFor({ id, kind, status, asks }: GraphNode): TaskRow['actions'] {
  if (status === 'running') return [{ type: 'cancel', kind: 'task', id }];
  if (status === 'in-review' || asks === 'approval') return [{ type: 'land', id }];
  const isResumable = kind === 'task' && ['interrupted', 'needs-you', 'blocked', 'paused'].includes(status);
  return isResumable ? [{ type: 'resume', kind: 'task', id }] : [];
}
