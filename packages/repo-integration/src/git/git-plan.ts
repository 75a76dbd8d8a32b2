import { runGit, runGitSync, type GitResult } from './git.ts';

/** Work that yields each git command and is given its result, so that one text serves callers that await and those that cannot. */
export type GitPlan<T> = Generator<Parameters<typeof runGit>, T, GitResult>;

export async function runPlan<T>(plan: GitPlan<T>): Promise<T> {
  let step = plan.next();
  while (!step.done) {
    step = await runGit(...step.value).then(
      (result) => plan.next(result),
      (error: unknown) => plan.throw(error),
    );
  }
  return step.value;
}

/** Blocks the process while git and its hooks run, so no runner may use it. */
export function runPlanSync<T>(plan: GitPlan<T>): T {
  let step = plan.next();
  while (!step.done) {
    let result: GitResult;
    try {
      result = runGitSync(...step.value);
    } catch (error) {
      step = plan.throw(error);
      continue;
    }
    step = plan.next(result);
  }
  return step.value;
}
