import { basename } from 'node:path';
import { exitCodes } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { Board, listStatuses } from '@tasuki/schedule-runner';
import { listPools, writeViews } from '@tasuki/schedule-runner/internal';
import { describePools, describeSpecDojoPools } from '../render/pools.ts';
import { countStates, describeStatuses } from '../render/task-report.ts';
import { counted, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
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
  if (project.voice === 'specdojo' && !json)
    return session.print(
      [describeValidation(board), ...warnings.map((warning) => `WARN:  ${warning}`)].join('\n'),
    );
  for (const warning of warnings) session.tell(`warning: ${warning}`);
  const tasks = board.tasks.length;
  session.print(json ? JSON.stringify({ ok: true, tasks, warnings }) : `ok: ${counted(tasks, 'task')}`);
}

async function refresh(session: Session, project: Project, { json }: ProjectFlags): Promise<void> {
  const board = await Board.open(project);
  const files = await writeViews(board);
  if (json) session.print(JSON.stringify({ files }));
  else if (project.voice === 'specdojo')
    session.print(`${describeValidation(board)}\n\nGenerated: ${project.schedule.generatedDir}`);
  else session.print(files.map(shortPath).join('\n'));
}

async function slots(session: Session, project: Project, { json }: ProjectFlags): Promise<void> {
  const pools = listPools(project);
  session.print(
    project.voice === 'specdojo' && !json
      ? describeSpecDojoPools(pools, project.pipeline.checks.length > 0)
      : describePools(pools, json),
  );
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

function describeValidation(board: Board): string {
  const nodes = board.graph.sorted;
  const events = board.readEvents().length;
  const files = new Set(nodes.flatMap(({ location }) => location?.file ?? [])).size;
  return `OK: validation passed\nstats: events=${events}, event_files=${events}, schedule_ids=${nodes.length}, schedule_files=${files}`;
}
