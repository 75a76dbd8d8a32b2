import { jsonSchemas } from '@tasuki/run-options';
import type { Toolchain } from './toolchains.ts';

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
export function starterFiles(
  agents: readonly string[],
  toolchains: readonly Toolchain[],
): Record<string, string> {
  return { 'config.yaml': config(agents, toolchains), 'tasks.yaml': TASKS, ...schemaFiles() };
}

export function schemaFiles(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(jsonSchemas()).map(([name, schema]) => [
      `schemas/${name}.json`,
      `${JSON.stringify(schema, null, 2)}\n`,
    ]),
  );
}

function config(agents: readonly string[], toolchains: readonly Toolchain[]): string {
  const checks = toolchains.map(({ name, test }) => `  ${toolchains.length === 1 ? 'test' : name}: ${test}`);
  const setup = toolchains.find((toolchain) => toolchain.setup)?.setup;
  return [
    '# yaml-language-server: $schema=schemas/config.json',
    '# Every key is optional. `tasuki doctor` checks this file.',
    '',
    '# The first agent is the default. Add `allow: [shell]` to let one run commands.',
    ...(agents.length > 0
      ? ['agents:', ...agents.map((name) => `  ${name}: { use: ${name} }`)]
      : ['# agents:', '#   claude: { use: claude, model: sonnet }', '#   mine: { command: ./my-agent.sh }']),
    '',
    '# Tasuki runs these on each task’s work, which lands only if they pass.',
    ...(checks.length > 0 ? ['checks:', ...checks] : ['# checks:', '#   test: npm test']),
    '',
    '# A task’s worktree holds only what is committed.',
    ...(setup
      ? ['worktree:', `  setup: ${setup}`, '  # copy: [.env]']
      : ['# worktree: { setup: npm ci, copy: [.env] }']),
    '',
    '# land: branch # stop at a checked branch for review, and do not merge',
    '',
  ].join('\n');
}
