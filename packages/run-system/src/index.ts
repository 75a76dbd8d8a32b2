export { hasErrorCode, unlessMissing } from './error-code.ts';
export {
  makeIgnoredFolder,
  readText,
  readTextFile,
  readTextFileSync,
  unwritable,
  writeAtomically,
} from './files.ts';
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
export { GrowingFile } from './growing-file.ts';
export { LONGEST_TIMER_MS } from './longest-timer.ts';
export { OutputLog } from './output-log.ts';
export { OutputTail } from './output-tail.ts';
export { parseJsonAs } from './parse-json.ts';
export {
  identifyProcess,
  isRunning,
  processIdentitySchema,
  type ProcessIdentity,
} from './process-identity.ts';
export { endRecordedProcesses } from './process-records.ts';
export { findProjectRoots, type ProjectRoots } from './project-root.ts';
export {
  describeEnd,
  runProcess,
  succeeded,
  throughShell,
  type OutputStream,
  type ProcessEnd,
  type ProcessRequest,
} from './run-process.ts';
export { followLinks, isInside } from './real-path.ts';
export { secretMask, type SecretMask } from './secrets.ts';
export { slotOwners, waitForLock, waitForRelease, waitForSlot } from './slots.ts';
