import { exitCodes } from '@tasuki/run-contracts';
import type { InPlaceTarget, Project, RunMode } from '@tasuki/run-options';
import { previewInPlace, runInPlace } from '@tasuki/schedule-runner/internal';
import { describePlannedTask } from '../render/specdojo-lines.ts';
import { oneLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { voiceFor } from '../voices/voices.ts';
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
  const { status, outcomes, problem } = await watchRun(session, project, (onEvent) =>
    runInPlace(project, mode, { signal, onEvent }),
  );
  const [outcome] = outcomes;
  const exitCode = outcome?.status === 'blocked' ? outcome.exitCode : undefined;
  const code = voiceFor(project).exitCodeOfLoneRun({ status, outcome, exitCode });
  const { name } = mode.target;
  if (problem && !outcome) session.tell(problem.message);
  if (outcome && 'hint' in outcome && outcome.hint) session.tell(outcome.hint);
  if (outcome?.resultPath) session.tell(`Result: ${shortPath(outcome.resultPath)}`);
  if (json) session.print(JSON.stringify({ outcomes }));
  else if (code === exitCodes.completed) session.print(`run done: ${oneLine(name)}`);
  else
    session.print(`run ${code === exitCodes[status] ? status : 'failed'}: ${oneLine(name)} (exit ${code})`);
  return code;
}
