import { existsSync } from 'node:fs';
import { isTasukiError, TasukiError } from '@tasuki/run-contracts';
import { readTextFile } from '@tasuki/run-system';
import { findAgent } from '../agents/choose-agents.ts';
import { chooseReviewer } from '../agents/choose-reviewer.ts';
import { firstVersion, listOf, mapping } from '../yaml/fields.ts';
import type { Project } from '../project/project.ts';
import type { ScheduleNode } from './schedule.ts';
import { nodeOf, taskDefinitionSchema } from './task-definition.ts';
import type { YamlCache } from '../yaml/yaml-cache.ts';
import { MAX_YAML_BYTES, parseYamlFile } from '../yaml/yaml-file.ts';

export const tasksFileSchema = mapping({
  version: firstVersion.optional(),
  tasks: listOf(taskDefinitionSchema).default([]),
});

/** A missing file has no tasks. */
export async function readTasksFile(
  project: Project,
  file: string,
  cache: YamlCache,
): Promise<ScheduleNode[]> {
  if (!existsSync(file)) return [];
  const [yaml, text] = await Promise.all([import('yaml'), readTextFile(file, MAX_YAML_BYTES)]);
  const { value, locate } = cache.read({ kind: 'tasks', file, text }, () =>
    parseYamlFile(yaml, { file, text, strict: true }, tasksFileSchema),
  );
  return value.tasks.map((definition, index) => {
    for (const key of ['agent', 'reporter', 'review'] as const) {
      try {
        const choice = definition[key];
        if (typeof choice === 'string') findAgent(project, choice);
        else if (choice) chooseReviewer(project, choice, project.pipeline.review);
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
