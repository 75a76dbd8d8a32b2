import { join } from 'node:path';
import {
  describeProblem,
  isTasukiError,
  toProblem,
  type JsonValue,
  type Problem,
} from '@tasuki/run-contracts';
import type { WorkflowReport } from '@tasuki/workflow-runner';

/** What a tool gives the model. */
export interface ToolAnswer {
  /** One JSON object, of a bounded size. */
  text: string;
  isError: boolean;
}

export interface WorkflowLaunch {
  runId: string;
  workflowName: string;
  /** The script's `meta.description`. */
  summary: string;
  /** The file to edit before a resume. */
  scriptPath: string;
  /** Holds the journal and each agent's log. */
  transcriptDir: string;
}

export interface WorkflowAnswer extends ToolAnswer {
  /** Absent when the input was refused. */
  launch?: WorkflowLaunch;
  /** What the script returned, whole. */
  result?: JsonValue;
  task: Omit<WorkflowReport, 'result'> | { status: 'running' } | { status: 'failed'; problem: Problem };
}

/** What an ended run and a run that is looked at have in common. */
export interface RunState extends Pick<WorkflowReport, 'failures' | 'problem' | 'questions' | 'result'> {
  status: WorkflowReport['status'] | 'running' | 'interrupted';
}

const LONGEST_RESULT = 8_000;
const LONGEST_TEXT = 1_000;
const LONGEST_QUESTION = 4_000;
export const LONGEST_LIST = 10;

const RESUME = 'call Workflow with resumeFromRunId';
const ANSWER_FIRST =
  'Put the questions to the user, and do not make up the answers. Record each with WorkflowAnswer if you have that tool; else the user runs "tasuki runs answer".';
const NEXT_STEPS: Record<RunState['status'], string | undefined> = {
  running: undefined,
  completed: undefined,
  completed_with_failures: `The result lacks the failed calls: say so, or ${RESUME} to run only those again. For a failure of the kind "threw", mend the script and pass it too.`,
  failed: `Mend the cause, then ${RESUME}. If you edit the script, pass it too. Finished calls are reused.`,
  paused: `Tell the user why it paused. When that is settled, ${RESUME}.`,
  cancelled: `It was stopped on purpose. Only if the user wants it to go on, ${RESUME}.`,
  interrupted: `Its process died. To go on, ${RESUME}. Finished calls are reused.`,
};

export function launchedAnswer(launch: WorkflowLaunch): WorkflowAnswer {
  const task = { status: 'running' } as const;
  return { ...answerWith({ ...task, ...launch }), launch, task };
}

export function endedAnswer(
  launch: WorkflowLaunch,
  report: WorkflowReport,
  log: readonly string[],
): WorkflowAnswer {
  const { result, ...task } = report;
  const { status, calls, usage, pause, budget, abandoned, possiblyStale, tasks, worktrees } = report;
  const shown = {
    status,
    ...launch,
    calls,
    usage,
    pause,
    budget,
    abandoned: abandoned || undefined,
    warning:
      possiblyStale > 0
        ? `The repository has changed since ${possiblyStale} of the reused calls ran, so the result may be out of date.`
        : undefined,
    tasks: firstOf(tasks),
    worktrees: firstOf(worktrees),
    log: firstOf(log),
  };
  return {
    ...answerAboutRun(shown, report, launch.transcriptDir),
    isError: status === 'failed',
    launch,
    result,
    task,
  };
}

export function failedAnswer(
  error: unknown,
  launch?: WorkflowLaunch | Pick<WorkflowLaunch, 'scriptPath'>,
): WorkflowAnswer {
  const problem = toProblem(error);
  const code = isTasukiError(error) ? error.code : 'internal';
  const { text } = answerWith({ status: 'failed', ...launch, code, ...describeError(problem) });
  return {
    text,
    isError: true,
    launch: launch && 'runId' in launch ? launch : undefined,
    task: { status: 'failed', problem },
  };
}

export function answerAboutRun(shown: object, state: RunState, runFolder: string): ToolAnswer {
  const { status, problem, failures, questions, result } = state;
  const about = {
    ...shown,
    ...describeError(problem),
    failures: firstOf(failures),
    questions: firstOf(questions),
    next: questions.length > 0 ? ANSWER_FIRST : NEXT_STEPS[status],
  };
  const json = JSON.stringify(result) ?? '';
  const outcome =
    json.length > LONGEST_RESULT
      ? {
          resultStart: json.slice(0, LONGEST_RESULT),
          resultLength: json.length,
          resultPath: join(runFolder, 'result.json'),
        }
      : { result };
  return answerWith(about, outcome);
}

/** Scripts and agents choose most of the texts, so each is cut, but for those in `whole`. */
export function answerWith(fields: object, whole: object = {}): ToolAnswer {
  const shortened = JSON.parse(JSON.stringify(fields, shorten)) as object;
  return { text: JSON.stringify({ ...shortened, ...whole }), isError: false };
}

function shorten(key: string, value: unknown): unknown {
  const longest = key === 'question' ? LONGEST_QUESTION : LONGEST_TEXT;
  return typeof value === 'string' && value.length > longest ? `${value.slice(0, longest)} [cut]` : value;
}

function describeError(problem: Problem | undefined): { error?: string; hint?: string } {
  return { error: problem && describeProblem(problem), hint: problem?.hint };
}

function firstOf<T>(items: readonly T[]): T[] | undefined {
  return items.length > 0 ? items.slice(0, LONGEST_LIST) : undefined;
}
