import { cleanEnvironment, modelMock } from '@tasuki/test-kit';
import { test } from 'vitest';
import { expectReviewOfOwnHistory, reviewer } from './own-history.ts';

test('review-changes reviews a real diff of this repository through api', async () => {
  const mock = await modelMock({ reply: reviewer });
  await expectReviewOfOwnHistory('api', cleanEnvironment(mock.env), mock.requests);
});
