import { refuse, type JsonValue } from '@tasuki/run-contracts';
import type { WorkflowSource } from '@tasuki/workflow-runner';
import * as z from 'zod';

/** Strict, so that a model which asks for permissions is told that it cannot. */
export const workflowInputSchema = z.strictObject({
  script: z
    .string()
    .optional()
    .describe('The whole script. It is saved, and the answer gives its scriptPath'),
  scriptPath: z.string().optional().describe('A script file in the project. Wins over name and script'),
  name: z.string().optional().describe('A saved workflow. Wins over script'),
  args: z.unknown().optional().describe('Any JSON value. The script reads it as `args`'),
  resumeFromRunId: z.string().optional().describe('A run to go on with, reusing its finished calls'),
  resume_from_run_id: z.string().optional().describe('The same as resumeFromRunId'),
  background: z.boolean().optional().describe('Return as soon as the run has started'),
  title: z.string().optional().describe('Has no effect'),
  description: z.string().optional().describe('Has no effect'),
});

export type WorkflowRequest = { args?: JsonValue; background: boolean } & (
  { source: WorkflowSource; runId?: undefined } | { source?: WorkflowSource; runId: string }
);

export function readRequest(given: unknown): WorkflowRequest {
  const input = parseInput(workflowInputSchema, given);
  const rest = { args: input.args as JsonValue | undefined, background: input.background ?? false };
  const source = sourceOf(input);
  // Some models fill each field that they do not need with empty text.
  const [runId, otherRunId] = new Set([input.resumeFromRunId, input.resume_from_run_id].filter(Boolean));
  if (otherRunId) refuse('resumeFromRunId and resume_from_run_id name different runs', 'Give one of them.');
  if (runId) return { ...rest, source, runId };
  if (source) return { ...rest, source };
  return refuse(
    'no workflow was named',
    'Give script, scriptPath or name, or resumeFromRunId to go on with a run.',
  );
}

export function parseInput<Input>(schema: z.ZodType<Input>, given: unknown): Input {
  const parsed = schema.safeParse(given);
  return parsed.success
    ? parsed.data
    : refuse(z.prettifyError(parsed.error), 'Keep to the tool’s input schema.');
}

function sourceOf({
  script,
  scriptPath,
  name,
}: z.infer<typeof workflowInputSchema>): WorkflowSource | undefined {
  if (scriptPath) return { scriptPath };
  if (name) return { name };
  return script ? { script } : undefined;
}
