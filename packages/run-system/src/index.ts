export { writeAtomically } from './write-atomically.ts';
export {
  describeOwner,
  tryLock,
  type Lock,
  type LockAttempt,
  type LockClaim,
  type LockOwner,
} from './lock.ts';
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
