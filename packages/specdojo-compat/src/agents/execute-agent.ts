import {
  availabilityAt,
  type CommandRunner,
  type LimitDetails,
  type LimitKind,
  type ProcessEnd,
} from '@tasuki/run-contracts';
import type { AgentProvider, CooldownSeconds, RateLimitDetection, RunResult } from '../types/agents.ts';
import { createAgentRunner } from '@tasuki/agent-runner';
import { localCommands } from '@tasuki/run-system';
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

/** One call of a `command` agent, with no deadline and no retry. */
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
  const { commands, output, ended } = echoingCommands(quiet);
  // SpecDojo's looser rules tell a limit below, so the product's must find none.
  const limits = { detection: { exitCodes: [], patterns: [], needsFailure: true }, cooldownMs: {} };
  const agent = { name: 'agent', backend: 'command', command: agentCommand, timeoutMs: Infinity, limits };
  const { status } = await createAgentRunner({ env, commands })({ prompt, cwd, candidates: [agent] });
  const end = await ended();
  if (end?.kind === 'not_started')
    return { result: 'failure', exitCode: null, stdout: '', stderr: end.message };

  const exitCode = end?.kind === 'exited' ? end.code : null;
  const both = `${output.stdout}\n${output.stderr}`;
  if (isRateLimitError(exitCode, both, detection)) {
    const line = limitLine(exitCode, both.split('\n').toReversed(), detection) || both;
    const limit = signalOf(both, lastLines(line).at(-1) ?? '', cooldownSeconds ?? {});
    return { result: 'rate_limit', exitCode, ...output, limit: { ...limit, ...(provider && { provider }) } };
  }
  return status === 'answered'
    ? { result: 'success', exitCode, ...output, stderr: '' }
    : { result: 'failure', exitCode, ...output };
}

/** SpecDojo's callers get all of the output, and see it as it arrives. */
function echoingCommands(quiet: boolean): {
  commands: CommandRunner;
  output: Record<'stdout' | 'stderr', string>;
  ended: () => Promise<ProcessEnd> | undefined;
} {
  const output = { stdout: '', stderr: '' };
  let ended: Promise<ProcessEnd> | undefined;
  const start: CommandRunner['start'] = (command) => {
    const running = localCommands.start(command);
    for (const stream of ['stdout', 'stderr'] as const) {
      running[stream].setEncoding('utf8').on('data', (text: string) => {
        output[stream] += text;
        if (!quiet || stream === 'stderr') process[stream].write(text);
      });
    }
    ended = running.ended;
    return running;
  };
  return { commands: { start }, output, ended: () => ended };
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
