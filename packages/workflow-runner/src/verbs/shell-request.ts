import { TasukiError, type WorkflowSettings } from '@tasuki/run-contracts';
import { duration, mapping } from '@tasuki/run-options/yaml';
import { shellWord } from '@tasuki/run-system';
import type { ScriptRequest } from '@tasuki/workflow-sandbox';
import * as z from 'zod';
import type { OpenCall } from '../replay/deliveries.ts';
import { digest } from '../replay/digest.ts';
import { labelOf } from './agent-request.ts';
import { displayOptions, notAllowed, parseOptions } from './arguments.ts';

type ShellRequest = Extract<ScriptRequest, { kind: 'sh' }>;

export const COMMAND_TIMEOUT_MS: number = 30 * 60_000;

const optionsSchema = mapping({
  ...displayOptions,
  input: z.string().optional(),
  timeout: duration.optional(),
});

export function readShell(request: ShellRequest, { allow }: WorkflowSettings): OpenCall {
  if (!allow.includes('shell')) throw notAllowed('sh()', ['shell'], allow);
  const { id: requestId, parts, values, phase } = request;
  const { input, timeout: timeoutMs = COMMAND_TIMEOUT_MS } = parseOptions(
    'sh',
    optionsSchema,
    request.options,
  );
  refuseSingleQuotedValues(parts);
  const variables: Record<string, string> = {};
  // The shell never parses a value, wherever it stands. This form is one word both bare and in double quotes.
  const command = fill(request, (word) => {
    const name = `TASUKI_WORD_${Object.keys(variables).length + 1}`;
    variables[name] = word;
    return `\${${name}+"$${name}"}`;
  });
  return {
    requestId,
    identity: {
      kind: 'sh',
      content: digest({ parts, values }),
      options: digest({ input }),
      label: labelOfShell(request),
      phase,
    },
    work: { kind: 'sh', command, variables, shown: fill(request, shellWord), input, timeoutMs },
  };
}

export function labelOfShell(request: ShellRequest): string {
  return labelOf({ prompt: `$ ${fill(request, shellWord)}`, options: request.options });
}

function fill({ parts, values }: ShellRequest, write: (word: string) => string): string {
  return parts.map((part, index) => part + (values[index] ?? []).map(write).join(' ')).join('');
}

/** Between single quotes the shell expands nothing, so the value would never arrive. */
function refuseSingleQuotedValues(parts: readonly string[]): void {
  if (parts.length === 1) return;
  const pieces = parts.join('\0').match(/\\[^]|"(?:\\[^]|[^"\\])*"|'[^']*'|(?<=^|\s)#.*/g) ?? [];
  if (!pieces.some((piece) => piece.startsWith("'") && piece.includes('\0'))) return;
  throw new TasukiError('invalid_input', 'a value of sh`…` stands between single quotes', {
    hint: 'Leave them out: each value is quoted for you.',
  });
}
