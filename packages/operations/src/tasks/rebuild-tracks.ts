import type { StaleTrack } from '@tasuki/run-options/internal';

export interface TrackEvent extends StaleTrack {
  type: 'track_started' | 'track_failed';
}

/** In order, up to the first that fails. */
export async function rebuildTracks(
  stale: readonly StaleTrack[],
  build: (track: string) => Promise<unknown>,
  tell: (event: TrackEvent) => void | Promise<void>,
): Promise<void> {
  for (const next of stale) {
    await tell({ ...next, type: 'track_started' });
    try {
      await build(next.track);
    } catch (error) {
      await tell({ ...next, type: 'track_failed' });
      throw error;
    }
  }
}
