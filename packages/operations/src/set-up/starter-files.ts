import { jsonSchemas } from '@tasuki/run-options';

export const EXAMPLE_TASK_ID = 'readme';

const TASKS = `# yaml-language-server: $schema=schemas/tasks.json
# Run one with \`tasuki exec run --task ID\`, or all with \`tasuki exec run --auto --loop\`.
tasks:
  - id: ${EXAMPLE_TASK_ID}
    prompt: Make sure that README.md says how to build and test this project. Keep it short.
    paths: [README.md] # changes to other files do not land
    changes: optional # it is done even if the README says so already
    # needs: [another-id]
`;

/** By path below `.tasuki/`. */
export function starterFiles(config: string): Record<string, string> {
  return { 'config.yaml': config, 'tasks.yaml': TASKS, ...schemaFiles() };
}

export function schemaFiles(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(jsonSchemas()).map(([name, schema]) => [
      `schemas/${name}.json`,
      `${JSON.stringify(schema, null, 2)}\n`,
    ]),
  );
}
