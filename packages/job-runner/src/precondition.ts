import { withoutRepositoryVariables } from '@tasuki/repo-integration';
import { TasukiError, type CommandRunner } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { captureCommand, describeEnd, secretMask } from '@tasuki/run-system';
import type { Job } from './definition.ts';
import { fillShell } from './shell-template.ts';
import type { TemplateValues } from './template.ts';

const TIMEOUT_MS = 10 * 60_000;
/** The shell's own codes for a command that it could not start. */
const NOT_STARTED = [126, 127];

/** Why the job has nothing to do, if it has not. Throws if the precondition itself breaks. */
export async function reasonToSkip(
  { root, env }: Project,
  { id, task }: Job,
  values: TemplateValues,
  { commands, signal }: { commands: CommandRunner; signal?: AbortSignal },
): Promise<string | undefined> {
  if (task.mode !== 'command' || !task.precondition) return undefined;
  const { command, skip_when: skipWhen } = task.precondition;
  const { script, env: variables } = fillShell(command, values);
  let hasOutput = false;
  const { end, stderr } = await captureCommand(
    commands,
    {
      purpose: 'job',
      argv: ['/bin/sh', '-euc', script],
      cwd: root,
      env: { ...withoutRepositoryVariables(env), ...variables },
      timeoutMs: TIMEOUT_MS,
      signal,
      onOutput: (text, stream) => {
        hasOutput ||= stream === 'stdout' && text.trim() !== '';
      },
    },
    { keep: 1_000, mask: secretMask(env) },
  );
  if (end.kind === 'cancelled') return undefined;
  if (end.kind === 'exited') {
    if (end.code === skipWhen) return `precondition exited with code ${end.code}`;
    if (end.code === 0)
      return skipWhen === 'empty-output' && !hasOutput ? 'precondition printed nothing' : undefined;
    if (skipWhen === 0 && !NOT_STARTED.includes(end.code)) return undefined;
  }
  const output = stderr.trim();
  throw new TasukiError(
    'invalid_config',
    `the precondition of ${id} ${describeEnd(end)}${output && `: ${output}`}`,
    {
      hint: 'It must exit with 0, or with the code in skip_when. After a grep that may find nothing, add "|| true".',
    },
  );
}
