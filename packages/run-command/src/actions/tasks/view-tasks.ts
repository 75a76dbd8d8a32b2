import { listSlots, refreshViews, validateTasks, type ProjectOptions } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import type { OutputStyle } from '@tasuki/run-options';
import { describePools } from '../../render/pools.ts';
import type { Session } from '../../session.ts';
import { inProject, type ProjectFlags } from '../in-project.ts';

interface ViewRequest {
  where: ProjectOptions;
  style: OutputStyle;
  json?: boolean;
}

const VIEWS = { validate, refresh, slots };

export function view(session: Session, name: keyof typeof VIEWS, flags: ProjectFlags): Promise<number> {
  return inProject(session, flags, async (where, style) => {
    await VIEWS[name](session, { where, style, json: flags.json });
    return exitCodes.completed;
  });
}

async function validate(session: Session, { where, style, json }: ViewRequest): Promise<void> {
  const { counts, warnings } = await validateTasks(where);
  if (!json) return style.showValidation(session, counts, warnings);
  for (const warning of warnings) session.tell(`warning: ${warning}`);
  session.print(JSON.stringify({ ok: true, tasks: counts.tasks, warnings }));
}

async function refresh(session: Session, { where, style, json }: ViewRequest): Promise<void> {
  const { counts, ...views } = await refreshViews(where);
  session.print(json ? JSON.stringify({ files: views.files }) : style.describeRefresh(counts, views));
}

async function slots(session: Session, { where, style, json }: ViewRequest): Promise<void> {
  const { pools, hasChecks } = await listSlots(where);
  session.print(json ? describePools(pools, json) : style.describePools(pools, hasChecks));
}
