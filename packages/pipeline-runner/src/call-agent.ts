import { addUsage, type AgentCall } from '@tasuki/run-contracts';
import { watchGitState, worktreeOf } from '@tasuki/repo-integration';
import { recordLaunches } from '@tasuki/run-state-machine';
import { reasonsOf } from './block-reasons.ts';
import { closeTicket, errandFor } from './on-workers.ts';
import { outcomeOf, type StageOutcome } from './stage-outcome.ts';
import { PROJECT, qualified, type TaskRun } from './task-run.ts';

/** `movedHeads` names the repositories in which HEAD has moved. */
export type AgentReply = { status: 'answered'; text: string; movedHeads: string[] };

/** One call in the task's folder, counted and watched. Anything but an answer ends the stage. */
export async function callAgent(
  run: TaskRun,
  stage: 'executor' | 'reporter',
  call: Pick<AgentCall, 'prompt' | 'candidates' | 'allow'>,
): Promise<AgentReply | StageOutcome> {
  const { pipeline, task, options, folders } = run;
  const noteGitChanges = await watchRepositories(run);
  const outcome = await pipeline.runAgent({
    ...call,
    candidates: call.candidates.map((agent) => pipeline.settings.rules?.equip(agent, folders) ?? agent),
    cwd: folders.project,
    env: run.env,
    site: pipeline.workers?.siteFor(await errandFor(run, pipeline.workers, stage)),
    logPath: run.file(`${stage}.log`),
    recordDir: run.folder.recordDir,
    signal: options.signal,
    stopWaiting: options.stopWaiting,
    onEvent: (event) => pipeline.emit({ ...event, taskId: task.id }),
  });
  run.usage = addUsage(run.usage, outcome.usage);
  run.update({
    ...recordLaunches(run.checkpoint, stage, outcome),
    usage: addUsage(run.checkpoint.usage, outcome.usage),
  });
  const movedHeads = await noteGitChanges();
  if (outcome.status === 'answered' || outcome.status === 'failed') closeTicket(run);

  switch (outcome.status) {
    case 'answered': {
      const text = typeof outcome.value === 'string' ? outcome.value : JSON.stringify(outcome.value);
      return { status: 'answered', text, movedHeads };
    }
    case 'failed':
      return outcomeOf({
        cause: outcome.kind === 'workspace' ? 'setup' : 'agent',
        reason: pipeline.mask(
          reasonsOf(pipeline.settings).failedAgent({
            stage,
            message: outcome.message,
            lastWords: outcome.exit?.lastWords,
          }),
        ),
        exitCode: outcome.exit?.code,
        hint: `Read ${run.file(`${stage}.log`)}. Resuming runs the ${stage} again, on the files as they are.`,
      });
    case 'limited':
      return {
        status: 'rate_limited',
        provider: outcome.provider,
        reason: outcome.message,
        resetsAt: outcome.resetsAt,
        limit: outcome.limit,
      };
    case 'unusable':
      return { status: 'stopped', halt: { reason: outcome.message, hint: outcome.hint } };
    case 'cancelled':
      return { status: 'stopped' };
  }
}

/** The function that it gives records the settings that have changed since, and says where HEAD has moved. */
async function watchRepositories(run: TaskRun): Promise<() => Promise<string[]>> {
  const { checkout } = run.pipeline;
  const places = run.home
    ? run.spaces.map((space) => ({
        name: space.progress.name,
        repo: space.repo,
        worktree: worktreeOf(space),
      }))
    : [{ name: PROJECT, repo: checkout, worktree: checkout }];
  const watches = await Promise.all(
    places.map(async ({ name, repo, worktree }) => ({ name, changes: await watchGitState(repo, worktree) })),
  );
  return async () => {
    const seen = await Promise.all(
      watches.map(async ({ name, changes }) => ({ name, ...(await changes()) })),
    );
    const settings = seen.flatMap(({ name, settings: keys }) => keys.map((key) => qualified(name, key)));
    run.update({ changedGitSettings: [...new Set([...run.checkpoint.changedGitSettings, ...settings])] });
    return seen.flatMap(({ name, headMoved }) => (headMoved ? name : []));
  };
}
