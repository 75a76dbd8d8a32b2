import { addItem, buildRegister, listItems, moveItem } from '@tasuki/operations';
import type { ItemAction, ItemMove, NewItem } from '@tasuki/register-runner';
import { exitCodes, refuse, type Problem } from '@tasuki/run-contracts';
import { describeFault } from '../../render/error.ts';
import { counted, shortPath, table } from '../../render/text.ts';
import type { Session } from '../../session.ts';
import { inProject, type ProjectFlags } from '../in-project.ts';

export interface RegisterFlags extends ProjectFlags {
  by?: string;
}

export type AddFlags = RegisterFlags & Omit<NewItem, 'by'>;
export type MoveFlags = RegisterFlags & Omit<ItemMove, 'action' | 'by'> & { id?: string };
export type ListFlags = ProjectFlags & Partial<Record<'status' | 'type' | 'priority', string[]>>;

export function add(session: Session, flags: AddFlags): Promise<number> {
  const { title, json, ...fields } = flags;
  const { dryRun } = flags;
  return inProject(session, flags, async (where) => {
    const { item, files } = await addItem(title, { ...fields, ...where });
    const line = `${dryRun ? 'Would add' : 'Added'} ${item.id}: ${shortPath(files[0] ?? '')}`;
    session.print(json ? JSON.stringify({ dryRun, ...item, files }) : line);
    return exitCodes.completed;
  });
}

export function move(session: Session, action: ItemAction, flags: MoveFlags): Promise<number> {
  const { id, json, ...fields } = flags;
  const { dryRun } = flags;
  return inProject(session, flags, async (where) => {
    if (id === undefined) refuse('no item was named', 'Add --id ID.');
    const { item, files } = await moveItem(id, action, { ...fields, ...where });
    const line = `${item.id} ${dryRun ? 'would be' : 'is now'} ${item.status}.`;
    session.print(json ? JSON.stringify({ dryRun, ...item, files }) : line);
    return exitCodes.completed;
  });
}

export function list(session: Session, flags: ListFlags): Promise<number> {
  const filter = { statuses: flags.status, types: flags.type, priorities: flags.priority };
  return inProject(session, flags, async (where) => {
    const { items, problems, total } = await listItems({ ...where, ...filter });
    const rows = items.map(({ id, status, type, priority, title }) => [id, status, type, priority, title]);
    if (flags.json) session.print(JSON.stringify({ items, ...(problems.length > 0 && { problems }) }));
    else if (rows.length > 0) session.print(table(rows));
    else if (problems.length === 0) session.print(total > 0 ? 'No item matches.' : 'The register is empty.');
    return reportProblems(session, problems);
  });
}

export function build(session: Session, flags: RegisterFlags): Promise<number> {
  const { dryRun } = flags;
  return inProject(session, flags, async (where) => {
    const { files, problems } = await buildRegister({ ...where, dryRun });
    const lines = [
      `${dryRun ? 'Would write' : 'Wrote'} ${counted(files.length, 'view')}:`,
      ...files.map(shortPath),
    ];
    session.print(flags.json ? JSON.stringify({ dryRun, files, problems }) : lines.join('\n  '));
    return reportProblems(session, problems);
  });
}

function reportProblems({ tell }: Session, problems: readonly Problem[]): number {
  for (const problem of problems) tell(describeFault('error', problem));
  return problems.length > 0 ? exitCodes.failed : exitCodes.completed;
}
