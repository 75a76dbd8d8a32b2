import { existsSync } from 'node:fs';
import { isTasukiError, TasukiError } from '@tasuki/run-contracts';
import * as z from 'zod';
import { findAgent } from './choose-agents.ts';
import { listOf, mapping } from './fields.ts';
import type { Project } from './project.ts';
import type { ScheduleNode } from './schedule.ts';
import { nodeOf, taskDefinitionSchema } from './task-definition.ts';
import { readYamlFile } from './yaml-file.ts';

export const tasksFileSchema = mapping({
  version: z.literal(1).optional(),
  tasks: listOf(taskDefinitionSchema).default([]),
});

/** A missing file has no tasks. */
export async function readTasksFile(project: Project, file: string): Promise<ScheduleNode[]> {
  if (!existsSync(file)) return [];
  const { value, locate } = await readYamlFile(file, tasksFileSchema);
  return value.tasks.map((definition, index) => {
    for (const key of ['agent', 'reporter'] as const) {
      try {
        if (definition[key] !== undefined) findAgent(project, definition[key]);
      } catch (error) {
        if (!isTasukiError(error)) throw error;
        throw new TasukiError('invalid_config', error.message, {
          hint: error.hint,
          location: locate(['tasks', index, key]),
        });
      }
    }
    return nodeOf(project, definition, locate(['tasks', index]));
  });
}
