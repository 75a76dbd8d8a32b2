import { exitCodes } from '@tasuki/run-contracts';
import type { Session } from '../session.ts';
import { demoReview } from './review.ts';
import { withSampleRepository } from './sample-repository.ts';
import { demoTasks } from './tasks.ts';

export function demo(session: Session): Promise<number> {
  session.interruption();
  session.tell('This demo uses a SCRIPTED agent with fixed answers: no model, no key, no network.');
  session.tell('Everything else is the real runtime, at work on a temporary repository.');
  return withSampleRepository(session.env, async (sample) => {
    const inSample = { ...session, ...sample };
    const code = (await demoReview(inSample)) || (await demoTasks(inSample));
    if (code === exitCodes.completed)
      session.tell('\nNow, in a repository of your own: tasuki workflow run review-changes');
    return code;
  });
}
