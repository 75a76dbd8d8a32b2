import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isTasukiError, TasukiError } from '@tasuki/run-contracts';
import { listFolder, makeRunsDir, readStored, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import type { Project } from '../project/project.ts';
import type { ScheduleNode } from './schedule.ts';
import { explainIssue } from '../yaml/schema-issues.ts';
import { nodeOf, taskDefinitionSchema, type TaskDefinition } from './task-definition.ts';

// A task from the command line or from an issue is stored with the run data, so that it resumes like any other.

export type OneOffRequest = Pick<TaskDefinition, 'prompt'> &
  Partial<Omit<TaskDefinition, 'id' | 'needs' | 'review'>> & {
    review?: TaskDefinition['review'] | string | boolean;
  };

export interface OneOffTask {
  node: ScheduleNode;
  save: () => Promise<void>;
}

const storedSchema = z.object({
  version: z.literal(1),
  task: taskDefinitionSchema,
  /** `addition` follows the prompt, and is no part of the hash, so that the work goes on after an answer. */
  issue: z.object({ number: z.number(), addition: z.string().optional() }).optional(),
});
type Stored = Omit<z.infer<typeof storedSchema>, 'version'>;

const FORMAT: StoredFormat<Stored> = {
  name: 'stored task',
  version: 1,
  schema: storedSchema,
  remedy: 'Mend the file or delete it.',
};

export function defineOneOffTask(project: Project, request: OneOffRequest): OneOffTask {
  const id = `task-${randomBytes(4).toString('hex')}`;
  const parsed = taskDefinitionSchema.safeParse({ ...request, id }, { reportInput: true });
  if (!parsed.success) {
    const { message, hint } = explainIssue(parsed.error.issues);
    throw new TasukiError('invalid_input', message, { hint });
  }
  return storable(project, { task: parsed.data });
}

export function defineIssueTask(
  project: Project,
  prompt: string,
  issue: { number: number; addition?: string },
): OneOffTask {
  return storable(project, { task: { id: issueTaskId(issue.number), prompt, needs: [], allow: [] }, issue });
}

export function issueTaskId(number: number): string {
  return `issue-${number}`;
}

export function removeOneOffTask(project: Project, id: string): void {
  rmSync(join(folderOf(project), `${id}.json`), { force: true });
}

function storable(project: Project, stored: Stored): OneOffTask {
  return {
    node: storedNode(project, stored),
    save: () => {
      makeRunsDir(project);
      const text = `${JSON.stringify({ version: 1, ...stored }, null, 2)}\n`;
      return writeAtomically(join(folderOf(project), `${stored.task.id}.json`), text);
    },
  };
}

function storedNode(project: Project, { task, issue }: Stored): ScheduleNode {
  const node = nodeOf(project, task);
  if (!issue || !node.task) return node;
  const prompt = [task.prompt, issue.addition].filter(Boolean).join('\n\n');
  const work = node.task;
  return {
    ...node,
    issue: issue.number,
    task: { ...work, resolve: (picks) => ({ ...work.resolve(picks), prompt }) },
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
    return stored && storedNode(project, stored);
  } catch (fault) {
    if (!isTasukiError(fault)) throw fault;
    const id = basename(file, '.json');
    return { ...nodeOf(project, { id, prompt: id, needs: [], allow: [] }), fault };
  }
}

function folderOf({ runsDir }: Project): string {
  return join(runsDir, 'one-off');
}
