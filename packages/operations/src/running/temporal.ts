import { messageOf, TasukiError, type ConnectWorkers, type RunWorker } from '@tasuki/run-contracts';
import { hasErrorCode } from '@tasuki/run-system';

interface TemporalExecutor {
  connectWorkers: ConnectWorkers;
  runWorker: RunWorker;
}

/** Not a dependency: it is found only where the user has installed it. */
const PACKAGE = '@tasuki/temporal-executor';

export const connectWorkers: ConnectWorkers = async (placement, place) =>
  (await loadTemporal()).connectWorkers(placement, place);

export async function loadTemporal(): Promise<TemporalExecutor> {
  try {
    return (await import(PACKAGE)) as TemporalExecutor;
  } catch (cause) {
    if (!hasErrorCode(cause, 'ERR_MODULE_NOT_FOUND') || !messageOf(cause).includes(PACKAGE)) throw cause;
    throw new TasukiError(
      'not_found',
      `workers need the optional package ${PACKAGE}, which is not installed`,
      {
        hint:
          'In a checkout of Tasuki, run "npm run setup:temporal". For an installed tasuki, run ' +
          '"npm run pack:temporal" in a checkout, and install that tarball the way you installed tasuki.',
        cause,
      },
    );
  }
}
