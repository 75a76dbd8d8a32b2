import { exitCodes, type TaskOutcome } from '@tasuki/run-contracts';
import type { InPlaceTarget, Project, RunMode } from '@tasuki/run-options';
import { previewInPlace, runInPlace } from '@tasuki/schedule-runner/internal';
import { describePlannedTask } from '../render/specdojo-lines.ts';
import { oneLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { watchRun } from './watch-run.ts';

export async function runHere(
  session: Session,
  project: Project,
  mode: RunMode<InPlaceTarget>,
  { dryRun, json }: { dryRun?: boolean; json?: boolean },
): Promise<number> {
  if (dryRun) {
    const task = await previewInPlace(project, mode);
    session.print(json ? JSON.stringify({ dryRun, tasks: [task] }) : describePlannedTask(task));
    return exitCodes.completed;
  }
  const signal = session.interruption();
  const outcome = await watchRun(session, project, (onEvent) =>
    runInPlace(project, mode, { signal, onEvent }),
  );
  const code = exitCodeOf(outcome);
  const { name } = mode.target;
  if ('hint' in outcome && outcome.hint) session.tell(outcome.hint);
  if (outcome.resultPath) session.tell(`Result: ${shortPath(outcome.resultPath)}`);
  if (json) session.print(JSON.stringify({ outcomes: [outcome] }));
  else
    session.print(code === 0 ? `run done: ${oneLine(name)}` : `run failed: ${oneLine(name)} (exit ${code})`);
  return code;
}

/** An agent's own exit code is passed on. */
function exitCodeOf(outcome: TaskOutcome): number {
  if (outcome.status === 'done') return exitCodes.completed;
  if (outcome.status === 'interrupted') return exitCodes.cancelled;
  return ('exitCode' in outcome && outcome.exitCode) || exitCodes.failed;
}
