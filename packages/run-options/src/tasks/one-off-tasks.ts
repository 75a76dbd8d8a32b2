import { randomBytes } from 'node:crypto';
import { basename, join } from 'node:path';
import { isTasukiError, TasukiError } from '@tasuki/run-contracts';
import { listFolder, makeRunsDir, readStored, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import type { Project } from '../project/project.ts';
import type { ScheduleNode } from './schedule.ts';
import { explainIssue } from '../yaml/schema-issues.ts';
import { nodeOf, taskDefinitionSchema, type TaskDefinition } from './task-definition.ts';

// A task from the command line is stored with the run data, so that it resumes like any other.

export type OneOffRequest = Pick<TaskDefinition, 'prompt'> &
  Partial<Omit<TaskDefinition, 'id' | 'needs' | 'review'>> & {
    review?: TaskDefinition['review'] | string | boolean;
  };

export interface OneOffTask {
  node: ScheduleNode;
  save: () => Promise<void>;
}

const FORMAT: StoredFormat<{ task: TaskDefinition }> = {
  name: 'stored task',
  version: 1,
  schema: z.object({ version: z.literal(1), task: taskDefinitionSchema }),
  remedy: 'Mend the file or delete it.',
};

export function defineOneOffTask(project: Project, request: OneOffRequest): OneOffTask {
  const id = `task-${randomBytes(4).toString('hex')}`;
  const parsed = taskDefinitionSchema.safeParse({ ...request, id }, { reportInput: true });
  if (!parsed.success) {
    const { message, hint } = explainIssue(parsed.error.issues);
    throw new TasukiError('invalid_input', message, { hint });
  }
  return {
    node: nodeOf(project, parsed.data),
    save: () => {
      makeRunsDir(project);
      return writeAtomically(
        join(folderOf(project), `${id}.json`),
        `${JSON.stringify({ version: 1, task: parsed.data }, null, 2)}\n`,
      );
    },
  };
}

export function readOneOffTasks(project: Project): ScheduleNode[] {
  const names = listFolder(folderOf(project));
  return names
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => readNode(project, join(folderOf(project), name)) ?? []);
}

function readNode(project: Project, file: string): ScheduleNode | undefined {
  try {
    const stored = readStored(FORMAT, file);
    return stored && nodeOf(project, stored.task);
  } catch (fault) {
    if (!isTasukiError(fault)) throw fault;
    const id = basename(file, '.json');
    return { ...nodeOf(project, { id, prompt: id, needs: [], allow: [] }), fault };
  }
}

function folderOf({ runsDir }: Project): string {
  return join(runsDir, 'one-off');
}
