import { describeProblem, isTasukiError } from '@tasuki/run-contracts';
import { shortPath } from '../render/text.ts';

export interface Finding {
  topic: 'git' | 'config' | 'agents' | 'checks' | 'tasks' | 'leftovers';
  /** A `fault` keeps work from running. */
  status: 'ok' | 'warning' | 'fault';
  message: string;
  /** How to mend it. */
  hint?: string;
}

/** What a command would refuse with is the finding, so that the two never disagree. */
export async function examine(topic: Finding['topic'], look: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await look();
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    const location = error.location && { ...error.location, file: shortPath(error.location.file) };
    return [
      {
        topic,
        status: 'fault',
        message: describeProblem({ message: error.message, location }),
        hint: error.hint,
      },
    ];
  }
}
