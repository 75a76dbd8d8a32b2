import { blockIf, type Gate } from '@tasuki/run-contracts';

/** To land such work might be untrue, and to block it would have good work paid for again. */
export const doubtGate: Gate = {
  id: 'doubt',
  readOnly: true,
  applies: ({ checkpoint }) => checkpoint().doubt !== undefined,
  judge: async (_change, { checkpoint }) =>
    blockIf({
      cause: 'doubt',
      asks: 'approval',
      reason: `the executor’s answer may mean that the work is unfinished: ${checkpoint().doubt}`,
    }),
};
