export { projectCommands, type SandboxedProject } from './project-commands.ts';
export { findSandboxProblem, sandboxCommands, type SandboxOptions } from './sandbox-commands.ts';
