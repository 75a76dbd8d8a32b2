import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createAgentRunner, type RunAgent } from '@tasuki/agent-runner';
import { isTasukiError, type JsonValue, type RunStatus } from '@tasuki/run-contracts';
import { cleanEnvironment, modelMock, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import type { FileTree, ModelMockOptions, TestModelMock } from '@tasuki/test-kit';
import {
  resumeWorkflow,
  runWorkflow,
  type WorkflowOptions,
  type WorkflowSource,
} from '@tasuki/workflow-runner';

// A probe is NAME.js, what Claude Code made of it in NAME.expected.json, and perhaps NAME.setup.json.

export const PROBES = fileURLToPath(new URL('../../../shared/data/workflow-probes', import.meta.url));

interface Setup {
  runs?: Run[];
  files?: Record<string, string | { padTo: number }>;
  git?: boolean;
  env?: Record<string, string>;
  flags?: string[];
}

interface Run {
  args?: JsonValue;
  resume?: boolean;
  inline?: boolean;
  input?: { scriptPath?: string; name?: string; script?: string; resumeFromRunId?: string };
  stopAfter?: number;
  killAfter?: number;
}

export interface Outcome {
  title?: string;
  status?: string;
  result?: JsonValue;
  /** The prompt of each request, or their number when there are many. */
  requests?: string[] | number;
}

const MOST_REQUESTS_LISTED = 60;
const RECORDED_PROMPT_LENGTH = 80;
const STATUSES: Partial<Record<RunStatus, string>> = {
  completed_with_failures: 'completed',
  cancelled: 'killed',
};

export function probeNames(): string[] {
  const files = existsSync(PROBES) ? readdirSync(PROBES) : [];
  return files.filter((file) => file.endsWith('.js')).map((file) => file.slice(0, -3));
}

export function claudeCodeOutcomes(name: string): Outcome[] {
  return [JSON.parse(readFileSync(join(PROBES, `${name}.expected.json`), 'utf8'))].flat();
}

/** Makes a probe's runs with the `api` agent on the mock, and gives their outcomes in Claude Code's terms. */
export async function tasukiOutcomes(name: string, reply?: ModelMockOptions['reply']): Promise<Outcome[]> {
  const script = readFileSync(join(PROBES, `${name}.js`), 'utf8');
  const setupFile = join(PROBES, `${name}.setup.json`);
  const setup: Setup = existsSync(setupFile) ? JSON.parse(readFileSync(setupFile, 'utf8')) : {};
  const mock = await modelMock({ reply });
  const env = cleanEnvironment(mock.env);
  const cwd = makeProject(script, setup, env.HOME);
  const options = {
    cwd,
    env,
    ...optionsFor(setup),
    runAgent: name === 'stall' ? impatientAgent(env) : undefined,
  };

  const outcomes: Outcome[] = [];
  let runId = '';
  for (const [index, run] of (setup.runs ?? [{}]).entries()) {
    const before = mock.requests.length;
    const source = sourceOf(run, script);
    const resumed = run.input?.resumeFromRunId ?? (run.resume ? runId : undefined);
    const stops = run.stopAfter ?? run.killAfter;
    const own = {
      ...options,
      args: run.args,
      ...(stops && stopWhenStuck(mock, claudeCodeOutcomes(name)[index])),
    };
    try {
      const report = await (resumed ? resumeWorkflow(resumed, { ...own, source }) : runWorkflow(source, own));
      const prompts = mock.prompts.slice(before).map((prompt) => prompt.slice(0, RECORDED_PROMPT_LENGTH));
      ({ runId } = report);
      outcomes.push({
        status: run.killAfter ? 'process killed' : (STATUSES[report.status] ?? report.status),
        result: JSON.parse(
          JSON.stringify(report.result ?? null)
            .replace(/\/[\w./-]+\/tasuki\/worktrees\/[\w.-]+/g, '<worktrees>')
            .replace(/_warm-\w+\/agent-\d+\/[\w.-]+/g, '<folder>')
            .replaceAll(cwd, '<cwd>')
            .replaceAll(runId, '<runId>'),
        ),
        requests: prompts.length > MOST_REQUESTS_LISTED ? prompts.length : prompts,
      });
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      outcomes.push({ status: 'rejected' });
    }
  }
  return outcomes;
}

function makeProject(script: string, { files = {}, git }: Setup, home: string): string {
  // Claude Code knows its prices, and Tasuki is told them.
  const project: FileTree = {
    'main.js': script,
    '.tasuki/config.yaml': 'prices: { api: { input: 4, output: 20 } }',
  };
  for (const [path, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : `${script}//`.padEnd(content.padTo, 'x');
    if (path.startsWith('~/')) writeFiles(home, { [path.slice(2)]: text });
    else project[path] = text;
  }
  return git ? tempRepository(project) : tempFolder(project);
}

/** Claude Code's results were recorded with two agents at once. */
function optionsFor({ env = {}, flags = [] }: Setup): WorkflowOptions {
  const valueOf = (flag: string) => (flags.includes(flag) ? flags[flags.indexOf(flag) + 1] : undefined);
  return {
    concurrency: Number(env.CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS ?? 2),
    allow: valueOf('--allowedTools') === 'Bash' ? ['shell'] : [],
    maxCostUsd: Number(valueOf('--max-budget-usd')) || undefined,
    wait: false,
  };
}

function sourceOf({ input, inline }: Run, script: string): WorkflowSource {
  if (!input) return inline ? { script } : { scriptPath: 'main.js' };
  if (input.scriptPath !== undefined) return { scriptPath: input.scriptPath };
  return input.name === undefined ? { script: input.script ?? '' } : { name: input.name };
}

/** Stands in for a stop or a kill after a fixed time: it cancels once only hanging calls are left. */
function stopWhenStuck(mock: TestModelMock, { requests }: Outcome): WorkflowOptions {
  const stop = new AbortController();
  let ended = 0;
  const poll = setInterval(() => {
    const hanging = mock.requests.filter(({ directive }) => directive.hang).length;
    if (hanging === 0 || ended + hanging < [requests].flat().length) return;
    clearInterval(poll);
    stop.abort();
  }, 20).unref();
  return { signal: stop.signal, onEvent: ({ type }) => (ended += Number(type === 'call_ended')) };
}

/** The `api` agent, which gives up on a silent request after two seconds in place of five minutes. */
function impatientAgent(env: Record<string, string>): RunAgent {
  const runAgent = createAgentRunner({ env, timing: { stallMs: 2_000 } });
  return (call) => runAgent({ ...call, candidates: [{ name: 'api', backend: 'api' }] });
}
