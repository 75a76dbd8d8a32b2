// For Tasuki's other packages only. Any release may change it.
export { hasErrorCode, unlessMissing } from './error-code.ts';
export { makeIgnoredFolder, readText, readTextFile, readTextFileSync } from './files.ts';
export { GrowingFile } from './growing-file.ts';
export { listFolder } from './list-folder.ts';
export { isTooDeep, TOO_DEEP } from './json-depth.ts';
export { likelyName } from './likely-name.ts';
export { askOwnerToStop, lockOwner } from './lock.ts';
export { LONGEST_TIMER_MS } from './longest-timer.ts';
export { OutputLog } from './output-log.ts';
export { OutputTail } from './output-tail.ts';
export { parseJsonAs } from './parse-json.ts';
export { identifyProcess, isRunning, processIdentitySchema } from './process-identity.ts';
export { followLinks, isInside } from './real-path.ts';
export { secretMask, type SecretMask } from './secrets.ts';
export { slotOwners, stopOwner, waitForLock, waitForRelease, waitForSlot } from './slots.ts';
export { asStorageFault, isOutOfSpace, unwritable } from './storage-fault.ts';
export {
  damaged,
  newerFormat,
  readStored,
  readStoredBytes,
  refuseNewer,
  tooNew,
  unlessUnreadable,
  type StoredFormat,
} from './stored-format.ts';
export { shellWord, singleLine } from './text.ts';
export { withTimeLimit } from './time-limit.ts';
