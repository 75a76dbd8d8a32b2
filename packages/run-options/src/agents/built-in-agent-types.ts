import type { AgentType } from '@tasuki/run-contracts';

// These definitions are part of a call's identity: to reword one is to rerun the calls that use it.

const EDITING_TOOLS = ['Edit', 'Write', 'NotebookEdit'];

export const BUILT_IN_TYPES: readonly AgentType[] = [
  { name: 'general-purpose', instructions: '' },
  {
    name: 'Explore',
    instructions:
      'Search and read the code to answer the question. Change nothing. Name the files and lines that you rely on.',
    disallowedTools: EDITING_TOOLS,
  },
  {
    name: 'Plan',
    instructions:
      'Study the code, then give a step-by-step plan that names the files to change and the risks. Change nothing.',
    disallowedTools: EDITING_TOOLS,
  },
];
