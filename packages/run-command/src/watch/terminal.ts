import type { RunEvent } from '@tasuki/run-contracts';
import { RunFold } from '@tasuki/run-store';
import { showProgress } from '../render/progress.ts';
import type { Session } from '../session.ts';
import type { Watcher } from './watcher.ts';

/** Plain lines; in a terminal, the lines worth keeping, above a live view of what is going on. */
export function terminalWatcher(session: Session): Watcher {
  const { screen } = session;
  if (!screen) return { see: showProgress(session) };

  const showLine = showProgress(session, isInView);
  const fold = new RunFold();
  let showing: Promise<void> | undefined;
  let name = 'tasks';
  return {
    see: (event) => {
      fold.add(event);
      showLine(event);
      if (event.type === 'run_started') name = event.name;
      // The project's notify command may keep the operation going for a while.
      if (event.type === 'run_ended') void showing?.then(() => screen.hide());
      else
        showing ??= import('../render/live-frame.ts').then(({ liveFrame }) =>
          screen.show((canvas) => liveFrame({ name, view: fold.view, now: Date.now() }, canvas)),
        );
    },
    end: async () => {
      await showing;
      screen.hide();
    },
  };
}

function isInView(event: RunEvent): boolean {
  if (event.type === 'call_ended') return event.state === 'cached';
  return event.type === 'call_started' || (event.type === 'stage_started' && !event.repair);
}
