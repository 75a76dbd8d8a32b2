import type { Problem } from '@tasuki/run-contracts';
import type { Action, Offer } from '@tasuki/run-server/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { refresh } from '../live.ts';
import { request, toRefusal } from '../server.ts';
import { announce } from './toasts.tsx';

type PlainAction = Offer['actions'][number];

const WORDS: Record<PlainAction['type'], { label: string; busy: string; effect: string }> = {
  resume: {
    label: 'Resume',
    busy: 'Resuming…',
    effect: 'Goes on inside this server. Finished work is not done again.',
  },
  cancel: {
    label: 'Cancel',
    busy: 'Stopping…',
    effect: 'Ends the agents. Finished work is kept, and you can resume.',
  },
  land: {
    label: 'Land',
    busy: 'Checking…',
    effect: 'Approves the work and merges it, if the checks pass on the result. No agent changes it.',
  },
};

export function ActionButtons({ actions }: Pick<Offer, 'actions'>): VNode {
  return (
    <span class="actions">
      {actions.map((action) => (
        <ActionButton key={`${action.type} ${action.id}`} action={action} />
      ))}
    </span>
  );
}

function ActionButton({ action }: { action: PlainAction }): VNode {
  const [perform, isBusy] = useAction();
  const { label, busy, effect } = WORDS[action.type];
  return (
    <button
      class={action.type === 'cancel' ? undefined : 'primary'}
      title={effect}
      aria-disabled={isBusy}
      // By a double click's second half, another button may have moved under the pointer.
      onClick={({ detail }) => detail < 2 && perform(action)}
    >
      {isBusy ? busy : label}
    </button>
  );
}

/** A busy button is not `disabled`, since that would take the keyboard's focus away. */
export function useAction(): [perform: (action: Action) => void, isBusy: boolean] {
  const [isBusy, setBusy] = useState(false);
  const perform = async (action: Action): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    try {
      announce({ tone: 'good', ...(JSON.parse(await request('actions', action)) as Problem) });
    } catch (error) {
      const { message, hint } = toRefusal(error);
      announce({ tone: 'bad', message, hint });
    }
    setBusy(false);
    refresh();
  };
  return [(action) => void perform(action), isBusy];
}
