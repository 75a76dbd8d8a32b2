import { createTaskWorktree, type ProgressStore, type TaskWorktree } from '@tasuki/repo-integration';
import type { RecordKeeper } from '@tasuki/run-contracts';
import { repositoriesOf } from '@tasuki/run-state-machine';
import type { TaskContext } from '../../loop/task-context.ts';
import { destinationOf } from '../../pipeline-context.ts';
import { PROJECT } from '../names.ts';

/** Binds the task's worktree in one repository to the checkpoint, for git's steps to act on. */
export function taskWorktree(context: TaskContext, name: string, records?: RecordKeeper): TaskWorktree {
  const { pipeline, settings, folder, signal } = context;
  const store: ProgressStore = {
    read: () => {
      const progress = repositoriesOf(context.checkpoint()).find((other) => other.name === name);
      if (!progress) throw new Error(`${context.task.id} has no worktree in ${name}`);
      return progress;
    },
    record: (change) => context.record({ type: 'repository_changed', name, change }),
  };
  return createTaskWorktree(destinationOf(pipeline, name).repo, store, {
    // Several repositories lie side by side in a folder of the task's own.
    kind: settings.worktree.linked ? 'linked' : settings.products?.length ? 'private' : 'agent',
    isRecord: (path) => name === PROJECT && records?.roleOf(path) === 'evidence',
    keptRef: `refs/tasuki/kept/${folder.key}/${context.checkpoint().runId}`,
    asideDir: context.fileOf(name === PROJECT ? 'aside' : `aside-${name}`),
    commands: {
      start: (command) =>
        pipeline.commands.start({ ...command, env: { ...command.env, ...context.variables() } }),
    },
    recordDir: folder.recordDir,
    signal,
    onNotice: (message) => context.notify(message),
  });
}
