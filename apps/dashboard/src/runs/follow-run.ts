import type { CallView, RunUpdate, RunView } from '@tasuki/run-server/protocol';
import { usePolled, type Live } from '../live.ts';
import { path, request } from '../server.ts';

export interface Run extends Omit<RunUpdate, 'view' | 'calls' | 'messages'> {
  view: RunView;
}

/** After the first answer, the server sends only the calls and messages that are new or changed. */
export function useRun(runId: string): Live<Run> {
  return usePolled<Run>(runId, () => {
    let seen: string | undefined;
    return async (last) => {
      const text = await request(path`runs/${runId}?after=${last?.cursor ?? ''}`);
      if (last && text === seen) return last;
      seen = text;
      return applyUpdate(last, JSON.parse(text) as RunUpdate);
    };
  });
}

function applyUpdate(last: Run | undefined, { view, calls: changed, messages, ...head }: RunUpdate): Run {
  const before = head.isWhole ? undefined : last?.view;
  const calls: CallView[] = [...(before?.calls ?? [])];
  for (const [place, call] of changed) calls[place] = call;
  return { ...head, view: { ...view, calls, messages: [...(before?.messages ?? []), ...messages] } };
}
