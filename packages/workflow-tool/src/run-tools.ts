import { TasukiError } from '@tasuki/run-contracts';
import { listWorkflowRuns } from '@tasuki/run-store';
import { askOwnerToStop, waitForRelease } from '@tasuki/run-system';
import { findRun, inspectRun, listWorkflows } from '@tasuki/workflow-runner';
import * as z from 'zod';
import { answerAboutRun, answerWith, failedAnswer, type ToolAnswer } from './answers.ts';
import type { HostTool } from './host-tool.ts';
import type { Host } from './host.ts';
import { parseInput } from './input.ts';

interface Recipe<Input> extends Omit<HostTool, 'input' | 'call'> {
  input: z.ZodType<Input>;
  run(input: Input, signal?: AbortSignal): ToolAnswer | Promise<ToolAnswer>;
}

const MOST_LISTED = 50;
const LONGEST_WAIT_SECONDS = 600;
const STOP_PATIENCE_MS = 30_000;
const runId = z.string().describe('As Workflow or WorkflowList gave it');

/** The tools for the project's workflow runs, whichever process has them. */
export function runToolsOf(host: Host): HostTool[] {
  return [
    defineTool({
      name: 'WorkflowList',
      description: 'Lists the project’s latest workflow runs, newest first, and its saved workflows.',
      input: z.strictObject({}),
      readOnly: true,
      run: () => list(host),
    }),
    defineTool({
      name: 'WorkflowStatus',
      description: 'Shows how a workflow run stands: its calls, cost, error, open questions and result.',
      input: z.strictObject({
        runId,
        waitSeconds: z
          .number()
          .min(0)
          .max(LONGEST_WAIT_SECONDS)
          .default(0)
          .describe('First wait this long for the run to end'),
      }),
      readOnly: true,
      run: (input, signal) => showRun(host, input.runId, input.waitSeconds * 1000, signal),
    }),
    defineTool({
      name: 'WorkflowCancel',
      description: 'Stops a workflow run and its agents. Finished calls are kept for a resume.',
      input: z.strictObject({ runId }),
      readOnly: false,
      run: (input, signal) => cancel(host, input.runId, signal),
    }),
  ];
}

function defineTool<Input>(recipe: Recipe<Input>): HostTool {
  return {
    ...recipe,
    call: async (given, { signal }) => {
      try {
        return await recipe.run(parseInput(recipe.input, given), signal ?? undefined);
      } catch (error) {
        return failedAnswer(error);
      }
    },
  };
}

async function list({ project }: Host): Promise<ToolAnswer> {
  const { workflows } = await listWorkflows(project);
  return answerWith({
    runs: listWorkflowRuns(project.runsDir).slice(0, MOST_LISTED),
    workflows: workflows.map(({ name, description }) => ({ name, description })),
  });
}

async function showRun(
  { project }: Host,
  id: string,
  waitMs: number,
  signal?: AbortSignal,
): Promise<ToolAnswer> {
  const folder = findRun(id, project);
  await waitForRelease(folder.lock, waitMs, signal);
  const run = inspectRun(id, project);
  const { status, name, script, calls, usage } = run;
  const shown = {
    status,
    runId: id,
    workflowName: name,
    scriptPath: script.file,
    transcriptDir: folder.path,
    calls,
    usage,
  };
  return answerAboutRun(shown, run, folder.path);
}

function cancel(host: Host, id: string, signal?: AbortSignal): Promise<ToolAnswer> {
  if (askOwnerToStop(findRun(id, host.project).lock)) return showRun(host, id, STOP_PATIENCE_MS, signal);
  throw new TasukiError('invalid_input', `run ${id} is not running`, {
    hint: 'WorkflowStatus shows how it ended.',
  });
}
