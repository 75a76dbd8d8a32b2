import { readFilesAt, type Checkout } from '@tasuki/repo-integration';
import { git } from '@tasuki/repo-integration/internal';
import type { Checkpoint, RepositoryProgress } from '@tasuki/run-contracts';
import { currentReview } from '../../../gates/review/review-settings.ts';
import { gatesOf } from '../../../gates/run-gates.ts';
import { clipEnd } from '../../../text/clip.ts';
import { codeSpan } from '../../../text/markdown.ts';
import type { LandingContext } from '../../built-in-lander.ts';
import { quoted } from './quoted.ts';
import { fillTemplate, TEMPLATE_PATHS } from './template.ts';
import { inStyleOf } from './title.ts';

type Work = NonNullable<RepositoryProgress['work']>;

const MOST_FILES = 50;
/** GitHub takes 65,536 characters. */
const LONGEST_TEMPLATE = 10_000;

export async function titleOf(repo: Checkout, targetTip: string, { message, files }: Work): Promise<string> {
  const log = await git(repo, [
    'rev-list',
    '-30',
    '--no-merges',
    '--min-parents=1',
    '--no-commit-header',
    '--format=%s',
    targetTip,
  ]);
  const subjects =
    log || (await git(repo, ['rev-list', '-1', '--no-commit-header', '--format=%s', targetTip]));
  return clipEnd(inStyleOf(subjects.split('\n'), message.split('\n', 1).join(''), files), 250);
}

/** The template is the target's, which no agent has written. */
export async function bodyOf(
  attempt: LandingContext,
  repo: Checkout,
  targetTip: string,
  { files }: Work,
): Promise<string> {
  const { task, options } = attempt;
  const checkpoint = attempt.checkpoint();
  const templates = await readFilesAt(
    repo,
    TEMPLATE_PATHS.map((path) => `${targetTip}:${path}`),
  );
  const named = files.slice(0, MOST_FILES).map((path) => `- ${codeSpan(clipEnd(path, 200))}`);
  const more = files.length > MOST_FILES ? [`- and ${files.length - MOST_FILES} more files`] : [];
  const paragraphs = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join('\n\n');
  return paragraphs(
    options.closes !== undefined && `Closes #${options.closes}`,
    fillTemplate(templates.find(Boolean)?.slice(0, LONGEST_TEMPLATE) ?? '', [
      {
        heading: 'What was asked',
        fits: /\bwhy\b|motivation|context|background|purpose|problem/i,
        text: quoted(task.prompt),
      },
      {
        heading: 'What changed',
        fits: /summary|description|\bwhat\b|(?<!(of|breaking) )changes/i,
        text: paragraphs(
          quoted(checkpoint.evidence?.finalMessage ?? ''),
          [...named, ...more].join('\n') || 'No file has changed.',
        ),
      },
      { heading: 'Gates', fits: /\btest|verif|validat/i, text: describeGates(attempt) },
      { heading: 'Cost', text: describeCost(checkpoint) },
    ]),
  );
}

function describeGates(attempt: LandingContext): string {
  const checkpoint = attempt.checkpoint();
  const review = currentReview(checkpoint);
  const gates = gatesOf(attempt).map(({ id }) => id);
  return [
    ...checkpoint.checks.map(
      ({ id, command }) => `- Check ${codeSpan(id)} passed: ${codeSpan(clipEnd(command, 200))}`,
    ),
    ...(checkpoint.checks.length === 0 ? ['- The project has no checks, so none ran.'] : []),
    ...(checkpoint.approved ? ['- A person approved what the gates had held.'] : []),
    ...(gates.includes('guard') && !checkpoint.approved
      ? ['- The guard found no weakened test or check.']
      : []),
    ...(review ? [`- The reviewing agent ${codeSpan(review.agent)} passed it.`] : []),
    ...(attempt.pipeline.extensions.gates ?? []).flatMap(({ id }) =>
      gates.includes(id) ? `- The gate ${codeSpan(id)} passed.` : [],
    ),
  ].join('\n');
}

function describeCost({ usage, stages }: Checkpoint): string {
  if (stages.executor.attempts === 0)
    return 'Not known: an earlier run did the work, and its records are not here.';
  const tokens = usage.inputTokens + usage.outputTokens;
  if (usage.costUsd)
    return `$${usage.costUsd.toFixed(usage.costUsd < 0.01 ? 4 : 2)} and ${tokens} tokens, up to the opening of this pull request.`;
  return tokens > 0 ? `${tokens} tokens, at a price that is not known.` : 'The agent reported no cost.';
}
