export { findSandboxProblem, sandboxCommands, type SandboxOptions } from './sandbox-commands.ts';
