import { join } from 'node:path';
import { haveSameMetadata, readRecord, recordPathsOf } from '@tasuki/pipeline-runner';
import { PASS, rejectIf, type Gate } from '@tasuki/run-contracts';
import { PLACEHOLDERS } from '../wording.ts';

/** An agent that has no reporter must fill in its own result. */
export const resultGate: Gate = {
  id: 'result',
  beforeCommit: true,
  applies: ({ records }) => records.writtenByAgent,
  async judge(_change, context) {
    const checkpoint = context.checkpoint();
    const [paths, scaffold] = [recordPathsOf(context, checkpoint), checkpoint.documents?.scaffold];
    if (!paths || scaffold === undefined) return PASS;
    const text = readRecord(join(context.top(), paths.result));
    const isFilled =
      text !== undefined &&
      !PLACEHOLDERS.some((placeholder) => text.includes(placeholder)) &&
      (await haveSameMetadata(text, scaffold, paths.keeping.frontmatterKey));
    if (isFilled) return PASS;
    return rejectIf({
      cause: 'agent',
      reason:
        'agent exited 0 but result is incomplete or its frontmatter differs from the scaffold (treated as blocked)',
      hint: `Resuming asks the agent to fill in ${paths.result}.`,
    });
  },
};
