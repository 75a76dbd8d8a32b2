import type { StoredEvent } from '@tasuki/run-store';

/** One of the things that follow a run in this process. Neither function may throw. */
export interface Watcher {
  see: (event: StoredEvent) => void;
  end?: () => Promise<void>;
}
