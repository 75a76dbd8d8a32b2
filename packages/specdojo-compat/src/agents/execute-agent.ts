import { availabilityAt, type LimitDetails, type LimitKind } from '@tasuki/run-contracts';
import type { AgentProvider, CooldownSeconds, RateLimitDetection, RunResult } from '../types/agents.ts';
import { runProcess, succeeded, throughShell } from '@tasuki/run-system';
import { contains, findLimitLine, lastLines, withLimitDetails } from '@tasuki/agent-runner/internal';

type AgentLimitSignal = {
  availability_state: 'limited' | 'transient_failure';
  retryable: boolean;
  auto_resume: boolean;
  provider?: AgentProvider;
  kind: LimitKind;
  raw_message: string;
  observed_at: string;
  resume_at?: string;
  resume_source?: LimitDetails['resetSource'];
};

export type AgentExecution = {
  result: RunResult;
  exitCode: number | null;
  stdout: string;
  stderr: string;
  limit?: AgentLimitSignal;
};

/** Unlike the product's calls, this has no deadline, keeps all output in memory and echoes it. */
export async function executeAgent(
  agentCommand: string,
  prompt: string,
  detection: RateLimitDetection | undefined,
  provider: AgentProvider | undefined,
  cooldownSeconds: CooldownSeconds | undefined,
  cwd: string,
  env: NodeJS.ProcessEnv,
  quiet: boolean = false,
): Promise<AgentExecution> {
  if (!agentCommand.trim())
    return { result: 'failure', exitCode: null, stdout: '', stderr: 'Empty agent command' };
  const output = { stdout: '', stderr: '' };
  const end = await runProcess({
    argv: throughShell(agentCommand),
    cwd,
    env,
    input: prompt,
    onOutput: (text, stream) => {
      output[stream] += text;
      if (!quiet || stream === 'stderr') process[stream].write(text);
    },
  });
  if (end.kind === 'not_started')
    return { result: 'failure', exitCode: null, stdout: '', stderr: end.message };

  const exitCode = end.kind === 'exited' ? end.code : null;
  const both = `${output.stdout}\n${output.stderr}`;
  if (isRateLimitError(exitCode, both, detection)) {
    const line = limitLine(exitCode, both.split('\n').toReversed(), detection) || both;
    const limit = signalOf(both, lastLines(line).at(-1) ?? '', cooldownSeconds ?? {});
    return { result: 'rate_limit', exitCode, ...output, limit: { ...limit, ...(provider && { provider }) } };
  }
  return succeeded(end)
    ? { result: 'success', exitCode, ...output, stderr: '' }
    : { result: 'failure', exitCode, ...output };
}

/** A pattern counts anywhere, even `429` in `app.js:1429`, which the product does not take for a limit. */
export function isRateLimitError(
  exitCode: number | null,
  output: string,
  detection: RateLimitDetection | undefined,
): boolean {
  return limitLine(exitCode, [output], detection) !== undefined;
}

function limitLine(
  exitCode: number | null,
  lines: readonly string[],
  detection: RateLimitDetection = {},
): string | undefined {
  const { exit_codes = [], stderr_patterns = [], stderr_requires_nonzero_exit = true } = detection;
  const rules = {
    exitCodes: exit_codes,
    patterns: stderr_patterns,
    needsFailure: stderr_requires_nonzero_exit,
  };
  return findLimitLine(rules, exitCode ?? NaN, lines, contains);
}

/** The kind is read from all of the output, and not only from the line that shows the limit. */
function signalOf(output: string, line: string, cooldowns: CooldownSeconds): AgentLimitSignal {
  const cooldownMs = Object.fromEntries(
    Object.entries(cooldowns).map(([kind, seconds]) => [kind, seconds * 1000]),
  );
  const unavailable = { status: 'unavailable', cause: 'limit', message: output } as const;
  const { limit, resetsAt } = withLimitDetails(unavailable, { cooldownMs }, output);
  return {
    availability_state: availabilityAt(limit.kind),
    retryable: limit.retryable,
    auto_resume: limit.retryable && resetsAt !== undefined,
    kind: limit.kind,
    raw_message: line,
    observed_at: new Date().toISOString(),
    ...(resetsAt && { resume_at: new Date(resetsAt).toISOString(), resume_source: limit.resetSource }),
  };
}
