export { hasErrorCode, unlessMissing } from './error-code.ts';
export { makeIgnoredFolder, readText, readTextFile, readTextFileSync } from './files.ts';
export { GrowingFile } from './growing-file.ts';
export { isTooDeep, TOO_DEEP } from './json-depth.ts';
export { likelyName } from './likely-name.ts';
export { listFolder } from './list-folder.ts';
export {
  askOwnerToStop,
  describeOwner,
  lockOwner,
  tryLock,
  type Lock,
  type LockAttempt,
  type LockClaim,
  type LockOwner,
} from './lock.ts';
export { LONGEST_TIMER_MS } from './longest-timer.ts';
export { OutputLog } from './output-log.ts';
export { OutputTail } from './output-tail.ts';
export { parseJsonAs } from './parse-json.ts';
export { identifyProcess, isRunning, processIdentitySchema } from './process-identity.ts';
export { endRecordedProcesses } from './process-records.ts';
export { findProjectRoots, type ProjectRoots } from './project-root.ts';
export { followLinks, isInside } from './real-path.ts';
export {
  describeEnd,
  runProcess,
  succeeded,
  throughShell,
  type OutputStream,
  type ProcessEnd,
  type ProcessRequest,
} from './run-process.ts';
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
export { writeAtomically } from './write-atomically.ts';
