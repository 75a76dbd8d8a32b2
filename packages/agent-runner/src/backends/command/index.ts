import type { Backend } from '../backend.ts';

/** Any program: the prompt goes to its stdin, and its stdout is the answer. */
export const command: Backend = {
  capabilities: {
    needs: { kind: 'command' },
  },
  open: async (assignment) => (await import('./session.ts')).commandSession(assignment),
};
