import type { AgentSpec, Effort } from '@tasuki/run-contracts';

const CLAUDE_MODELS = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['sonnet', 'claude-sonnet-5-6'],
  ['opus', 'claude-opus-5-6'],
  ['fable', 'claude-fable-5-2'],
]);

export const DEFAULT_API_MODEL = 'claude-opus-5-6';

/** The first of `wishes` that the agent can use, else its own. `undefined` leaves it to the program. */
export function chooseModel(agent: AgentSpec, ...wishes: (string | undefined)[]): string | undefined {
  const wish = wishes.find(Boolean);
  const model = [wish, agent.model].find(
    (name) => name && name !== 'inherit' && !(agent.backend === 'codex' && isClaudeModel(name)),
  );
  if (agent.backend !== 'api') return model;
  return model === undefined ? DEFAULT_API_MODEL : (CLAUDE_MODELS.get(model) ?? model);
}

/** The model's name, then its id or alias. */
export function namesOf(model: string): string[] {
  return [model, ...([...CLAUDE_MODELS].find((names) => names.includes(model)) ?? [])];
}

/** Claude Code's default, for the models that are known to take an effort. */
export function defaultEffort(model: string): Effort | undefined {
  return [...CLAUDE_MODELS.values()].includes(model) ? 'medium' : undefined;
}

function isClaudeModel(name: string): boolean {
  return CLAUDE_MODELS.has(name) || name.startsWith('claude');
}
