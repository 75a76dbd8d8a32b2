import { pathMatcher, type CommitRules, type TaskWorktree } from '@tasuki/repo-integration';
import type { Change, GateContext, Verdict } from '@tasuki/run-contracts';
import { worktreesOf } from '@tasuki/run-state-machine';
import { filesIn } from '../changes.ts';
import { commitMessagesOf, otherMessagesOf } from '../commit-messages.ts';
import { PROJECT, qualified } from '../names.ts';

/** What may be committed in one of the task's worktrees. */
export function commitRules(
  context: GateContext,
  { progress: { name } }: TaskWorktree,
  admit: (change: Change) => Promise<Verdict>,
): CommitRules {
  return {
    ...otherMessagesOf(context),
    since: context.checkpoint().createdAt,
    protect: context.settings.protect,
    protectionReason: (paths) => context.wording.protectedFiles(paths.map((path) => qualified(name, path))),
    ...(name === PROJECT ? projectRules(context, admit) : extraRules(context, name)),
  };
}

/** Tells the project's files that the task may not change. */
export function barredTest(context: GateContext): (path: string) => boolean {
  const [isInScope, isProtected] = [projectScope(context), pathMatcher(context.settings.protect)];
  return (path) => isProtected(path) || !isInScope(path);
}

function projectScope({ task, records }: GateContext): (path: string) => boolean {
  const isNamed = pathMatcher(task.paths ?? ['.']);
  return (path) => {
    const role = records.roleOf(path);
    return role ? role === 'result' : isNamed(path);
  };
}

type OwnRules = Pick<CommitRules, 'message' | 'scope' | 'judge'>;

/** The project is committed last, so the work as a whole is judged here. */
function projectRules(context: GateContext, admit: (change: Change) => Promise<Verdict>): OwnRules {
  return {
    message: commitMessagesOf(context).work,
    scope: projectScope(context),
    judge: ({ inside, outside }) => {
      const { project, extras = [] } = worktreesOf(context.checkpoint()) ?? {};
      return admit({
        files: [...filesIn(extras, 'work'), ...inside],
        leftOut: [...filesIn(extras, 'kept'), ...outside],
        base: project?.base,
      });
    },
  };
}

/** Paths that name an extra repository narrow what lands in it. A task that may change nothing changes none. */
function extraRules(context: GateContext, name: string): OwnRules {
  const { paths = ['.'] } = context.task;
  const prefix = `${name}:`;
  const own = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  return {
    message: commitMessagesOf(context).product,
    scope: own.length > 0 || paths.length === 0 ? own : ['.'],
  };
}
