import { listTasks } from '@tasuki/operations';
import { exitCodes, type Problem } from '@tasuki/run-contracts';
import { goingOn } from '../../render/going-on.ts';
import { countStatuses, describeStatuses } from '../../render/task-report.ts';
import type { Session } from '../../session.ts';
import { inProject, type ProjectFlags } from '../in-project.ts';

export function status(session: Session, flags: ProjectFlags): Promise<number> {
  const { json, project } = flags;
  const goOn = goingOn(session, { choiceFlags: project === undefined ? [] : ['--project', project] });
  return inProject(session, flags, async (where, style) => {
    const onStale = ({ message }: Problem): void =>
      session.tell(`note: pull requests are shown as they were last seen, since ${message}`);
    const tasks = await listTasks({ ...where, onStale, requireAny: style.statusNeedsTasks && !json });
    if (json) session.print(JSON.stringify({ tasks }));
    else if (tasks.length === 0)
      session.tell('No tasks yet. Write them in .tasuki/tasks.yaml, or run one with "tasuki task".');
    else session.print(`${describeStatuses(tasks, goOn)}\n${countStatuses(tasks)}`);
    return exitCodes.completed;
  });
}
