import { blockIf, type Gate } from '@tasuki/run-contracts';

/** Holds work that its own executor says a person must approve. */
export const requestGate: Gate = {
  id: 'request',
  readOnly: true,
  applies: ({ checkpoint }) => checkpoint().request !== undefined,
  judge: async (_change, { checkpoint }) =>
    blockIf({
      cause: 'request',
      asks: 'approval',
      reason: `the executor asks for a person’s approval: ${checkpoint().request}`,
    }),
};
