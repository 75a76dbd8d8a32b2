import { projectFor, runCycle, type CycleEvent } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { parseRunFlags, runFlagsIn, type ExecRunFlags } from '@tasuki/run-options';
import { describeCycleStep } from '../../render/cycle.ts';
import { describeFault } from '../../render/error.ts';
import type { Session } from '../../session.ts';
import { startWatchers, type Watchers } from '../../watch/watch-run.ts';
import { inProject } from '../in-project.ts';
import { WorkCommand, type WorkCommandFlags } from './work-command.ts';
import { selectionOf, showPreview, showReport } from './run-tasks.ts';

export function execCycle(session: Session, flags: ExecRunFlags & WorkCommandFlags): Promise<number> {
  return inProject(session, flags, async (where) => {
    const project = await projectFor(where, { dryRun: flags.dryRun });
    const mode = parseRunFlags({ ...runFlagsIn(flags), auto: true }, Date.now());
    const command = new WorkCommand({ name: 'cycle', session, flags, where, project, mode });
    return command.unlessBusy(cycle(command, selectionOf(mode.target)));
  });
}

async function cycle(command: WorkCommand, order: ReturnType<typeof selectionOf>): Promise<number> {
  const { dryRun, json, until } = command.flags;
  // With --json, stdout is kept for the one value at the end.
  const session = json ? { ...command.session, print: command.session.tell } : command.session;
  // Each step that runs tasks has a live view and a trace of its own.
  let watchers: Watchers | undefined;
  const endWatchers = async (): Promise<void> => {
    await watchers?.end();
    watchers = undefined;
  };
  const onStep = async (event: CycleEvent): Promise<void> => {
    if (event.type === 'tasks_ran' || event.type === 'step_refused') await endWatchers();
    const output = { session, project: command.project, mode: command.mode, flags: { until } };
    if (event.type === 'tasks_ran') showReport(output, event.report, event.target);
    else if (event.type === 'tasks_previewed') showPreview(output, event.preview);
    else if (event.type === 'step_refused') session.tell(describeFault('error', event.problem));
    else session.print(event.type === 'upkeep' ? event.line : describeCycleStep(event));
  };
  const { status, steps } = await runCycle({
    ...command.options,
    ...order,
    dryRun,
    signal: dryRun ? undefined : session.interruption(),
    onEvent: (event) => (watchers ??= startWatchers(session, command.project)).show(event),
    onStep,
  }).finally(endWatchers);
  const summary = Object.entries(steps).map(([step, result]) => `${step}=${result}`);
  command.session.print(json ? JSON.stringify({ steps }) : `[cycle] summary: ${summary.join(', ')}`);
  return exitCodes[status];
}
