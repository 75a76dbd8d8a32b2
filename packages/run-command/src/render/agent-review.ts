import { describeFinding, type AgentReview } from '@tasuki/run-contracts';
import { oneLine } from './text.ts';

/** A heading, and then a line for each finding. */
export function describeReview({ agent, findings }: AgentReview): string[] {
  const verdict = findings.some(({ blocking }) => blocking) ? 'objects' : 'passed';
  return [
    `review by ${oneLine(agent)}: ${verdict}`,
    ...findings.map((one) => oneLine(describeFinding(one), 500)),
  ];
}
