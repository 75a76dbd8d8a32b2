import { TasukiError, type JsonValue } from '@tasuki/run-contracts';
import { listWorkflowRuns } from '@tasuki/run-store';
import { askOwnerToStop, waitForRelease } from '@tasuki/run-system';
import { answerQuestion, listWorkflows } from '@tasuki/workflow-runner';
import { findRun, inspectRun } from '@tasuki/workflow-runner/internal';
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
      name: 'WorkflowAnswer',
      description: 'Records the user’s answer to a question that a workflow run has asked.',
      input: z.strictObject({
        runId,
        answer: z
          .union([z.string(), z.number(), z.boolean()])
          .describe('Give an object or an array as JSON text'),
        questionId: z.string().optional().describe('Needed when several questions are open'),
      }),
      readOnly: false,
      run: (input) => recordAnswer(host, input.runId, input.answer, input.questionId || undefined),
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

async function recordAnswer(
  { project, gate }: Host,
  id: string,
  answer: JsonValue,
  questionId?: string,
): Promise<ToolAnswer> {
  // An answer steers the script, and so would borrow its permissions.
  gate.checkPermissions(inspectRun(id, project).settings.allow);
  const { question } = await answerQuestion(id, answer, { cwd: project.cwd, questionId });
  const { status, questions } = inspectRun(id, project);
  const whenAnswered = status === 'running' ? undefined : 'Call Workflow with resumeFromRunId to go on.';
  const next = questions.length > 0 ? 'More questions are open, which WorkflowStatus shows.' : whenAnswered;
  return answerWith({ status, runId: id, answered: question.id, next });
}

function cancel(host: Host, id: string, signal?: AbortSignal): Promise<ToolAnswer> {
  if (askOwnerToStop(findRun(id, host.project).lock)) return showRun(host, id, STOP_PATIENCE_MS, signal);
  throw new TasukiError('invalid_input', `run ${id} is not running`, {
    hint: 'WorkflowStatus shows how it ended.',
  });
}
