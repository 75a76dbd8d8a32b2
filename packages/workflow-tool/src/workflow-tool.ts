import type Anthropic from '@anthropic-ai/sdk';
import { refuseUnknownOptions } from '@tasuki/run-system';
import type { WorkflowAnswer } from './tools/answers.ts';
import { definitionOf, textOrThrow, workflowToolOf } from './tools/host-tool.ts';
import { Host } from './host/host.ts';
import { HOST_OPTIONS, type CallContext, type HostOptions } from './options.ts';

/** Goes as it is into the `tools` of the SDK's `messages.create` or `toolRunner`. */
export interface WorkflowTool {
  name: string;
  description: string;
  input_schema: Anthropic.Tool.InputSchema;
  /** For a loop of your own. Never rejects. */
  call(input: unknown, context?: CallContext): Promise<WorkflowAnswer>;
  /** For the SDK's tool runner. */
  parse(input: unknown): unknown;
  /** For the SDK's tool runner. */
  run(input: unknown, context?: CallContext): Promise<string>;
  /** Cancels the runs that are going, and waits for them to stop. They can be resumed. */
  close(): Promise<void>;
}

const NOTIFIED =
  'With background: true the call returns at launch, and you are sent the outcome when the run ends.';
const NOT_NOTIFIED = 'Leave background unset: this host would not tell you when the run ends.';

export async function createWorkflowTool(options: HostOptions = {}): Promise<WorkflowTool> {
  refuseUnknownOptions('createWorkflowTool', options, { ...HOST_OPTIONS, onNotification: true });
  const host = await Host.open(options);
  return {
    ...definitionOf(workflowToolOf(host, options.onNotification ? NOTIFIED : NOT_NOTIFIED)),
    call: (input, context) => host.call(input, context),
    parse: (input) => input,
    run: async (input, context) => textOrThrow(await host.call(input, context)),
    close: () => host.close(),
  };
}
