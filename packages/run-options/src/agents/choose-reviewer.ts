import { TasukiError, type ReviewSettings } from '@tasuki/run-contracts';
import { NO_REVIEWER, type ReviewChoice } from '../config/review-choice.ts';
import { chooseAgents, type AgentSource } from './choose-agents.ts';

const DEFAULT_ROUNDS = 2;

/** What the choice leaves out comes from `inherited`, the project's review. `false`: it turns the review off. */
export function chooseReviewer(
  source: AgentSource,
  { agent, model, rounds }: ReviewChoice,
  inherited?: ReviewSettings,
): ReviewSettings | false {
  if (agent === NO_REVIEWER) return false;
  const [usual] = agent === undefined ? (inherited?.agents ?? []) : [];
  if (agent === undefined && !usual) {
    throw new TasukiError('invalid_config', 'the review has no agent, and the config names none for it', {
      hint: 'Write "review: { agent: NAME }".',
    });
  }
  return {
    agents: chooseAgents(source, { agent: agent ?? usual?.name, model: model ?? usual?.model }),
    rounds: rounds ?? inherited?.rounds ?? DEFAULT_ROUNDS,
  };
}
