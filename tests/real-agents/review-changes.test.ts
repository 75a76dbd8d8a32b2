import { modelMock } from '@tasuki/test-kit';
import { test } from 'vitest';
import { expectReviewOfOwnHistory, reviewer } from '../workflows/own-history.ts';
import { realAgentEnvironment } from './environment.ts';

test.for(['claude', 'codex'])(
  'review-changes reviews a real diff of this repository through %s',
  { timeout: 180_000 },
  async (agent) => {
    const mock = await modelMock({ reply: reviewer });
    await expectReviewOfOwnHistory(agent, realAgentEnvironment(mock), mock.requests);
  },
);
