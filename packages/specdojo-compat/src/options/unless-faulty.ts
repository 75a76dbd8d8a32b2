import { isTasukiError } from '@tasuki/run-contracts';

/** Where the product names a file's fault, the old API went on without the file. */
export function unlessFaulty<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    return undefined;
  }
}
