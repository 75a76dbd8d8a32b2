import { basename } from 'node:path';
import { exitCodes } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { Board, listStatuses } from '@tasuki/schedule-runner';
import { listPools, writeViews } from '@tasuki/schedule-runner/internal';
import { describePools } from '../render/pools.ts';
import { countStates, describeStatuses } from '../render/task-report.ts';
import type { Session } from '../session.ts';
import { voiceFor } from '../voices/voices.ts';
import { inProject, type ProjectFlags } from './in-project.ts';
import { requireTasks } from './require-tasks.ts';

const VIEWS = { status, validate, refresh, slots };

export function view(session: Session, name: keyof typeof VIEWS, flags: ProjectFlags): Promise<number> {
  return inProject(session, flags, async (project) => {
    await VIEWS[name](session, project, flags);
    return exitCodes.completed;
  });
}

async function status(session: Session, project: Project, { json }: ProjectFlags): Promise<void> {
  const board = await Board.open(project);
  const tasks = listStatuses(project.schedule.sources && !json ? requireTasks(board) : board);
  if (json) session.print(JSON.stringify({ tasks }));
  else if (tasks.length === 0)
    session.tell('No tasks yet. Write them in .tasuki/tasks.yaml, or run one with "tasuki task".');
  else session.print(`${describeStatuses(tasks)}\n${countStates(tasks)}`);
}

async function validate(session: Session, project: Project, { json }: ProjectFlags): Promise<void> {
  const board = requireTasks(await Board.open(project));
  const [fault] = board.tasks.flatMap(({ id }) => board.faultOf(id) ?? []);
  if (fault) throw fault;
  const warnings = warningsOf(board);
  if (!json) return voiceFor(project).showValidation(session, board, warnings);
  for (const warning of warnings) session.tell(`warning: ${warning}`);
  session.print(JSON.stringify({ ok: true, tasks: board.tasks.length, warnings }));
}

async function refresh(session: Session, project: Project, { json }: ProjectFlags): Promise<void> {
  const board = await Board.open(project);
  const files = await writeViews(board);
  session.print(json ? JSON.stringify({ files }) : voiceFor(project).describeRefresh(board, files));
}

async function slots(session: Session, project: Project, { json }: ProjectFlags): Promise<void> {
  const pools = listPools(project);
  session.print(json ? describePools(pools, json) : voiceFor(project).describePools(pools, project));
}

function warningsOf(board: Board): string[] {
  const stale = board.project.schedule.sources?.staleTracks() ?? [];
  return [
    ...listStatuses(board).flatMap(({ id, changed, reason }) => (changed ? `${id}: ${reason}` : [])),
    ...stale.map(
      ({ track, strategyFile, reason }) =>
        `the track of ${basename(strategyFile)} is ${reason}. Run: tasuki schedule build --track ${track} --force`,
    ),
  ];
}
