import { join } from 'node:path';
import { resumeWorkflow, runWorkflow } from '@tasuki/operations';
import type { RunEvent } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { isInside } from '@tasuki/run-system';
import type { WorkflowOptions, WorkflowReport, WorkflowSource } from '@tasuki/workflow-runner';
import {
  endedAnswer,
  failedAnswer,
  LONGEST_LIST,
  type WorkflowAnswer,
  type WorkflowLaunch,
} from '../tools/answers.ts';
import { draftsFolderOf, saveDraft } from './drafts.ts';
import type { ScriptGuard } from './script-guard.ts';
import type { WorkflowRequest } from '../tools/input.ts';

export interface RunParts {
  project: Project;
  guard: ScriptGuard;
  settings: WorkflowOptions;
  onEvent: (event: RunEvent, runId: string) => void;
}

/** One run that a model asked for. It starts when it is made. */
export class HostedRun {
  /** Never settles for a run that is refused. */
  readonly launched: Promise<WorkflowLaunch>;
  /** Never rejects. */
  readonly ended: Promise<WorkflowAnswer>;
  readonly #request: WorkflowRequest;
  readonly #parts: RunParts;
  readonly #stop = new AbortController();
  /** The last of the script's log lines and the run's notices. */
  readonly #log: string[] = [];
  #announce: (launch: WorkflowLaunch) => void = () => {};
  #draft: { scriptPath: string } | undefined;
  #script: Omit<WorkflowLaunch, 'runId' | 'transcriptDir'> | undefined;
  #launch: WorkflowLaunch | undefined;

  constructor(request: WorkflowRequest, parts: RunParts) {
    this.#request = request;
    this.#parts = parts;
    this.launched = new Promise((resolve) => (this.#announce = resolve));
    this.ended = this.#run()
      .then(async (report) => endedAnswer(await this.launched, report, this.#log))
      .catch((error: unknown) => failedAnswer(error, this.#launch ?? this.#draft));
  }

  readonly cancel = (): void => this.#stop.abort();

  async #run(): Promise<WorkflowReport> {
    const { source, runId, args } = this.#request;
    const options: WorkflowOptions = {
      ...this.#parts.settings,
      args,
      confined: true,
      signal: this.#stop.signal,
      admit: this.#admit,
      onEvent: this.#hear,
    };
    if (runId === undefined) return runWorkflow(await this.#locate(source), options);
    // A run keeps its own permissions, on which its cached calls depend. The guard checks them.
    return resumeWorkflow(runId, {
      ...options,
      allow: undefined,
      source: source && (await this.#locate(source)),
    });
  }

  /** An inline script is saved before it is checked, so that even a syntax error is mended by an edit. */
  async #locate(source: WorkflowSource): Promise<WorkflowSource> {
    const { project } = this.#parts;
    if ('script' in source) return (this.#draft = { scriptPath: await saveDraft(project, source.script) });
    return source;
  }

  readonly #admit: ScriptGuard['admit'] = async (candidate, signal) => {
    const { project, guard } = this.#parts;
    await guard.admit(candidate, signal);
    const isChild = this.#script !== undefined;
    if (isChild) return;
    const { meta, file, source } = candidate.script;
    // A saved workflow is mended in a copy, since it is the user's and may lie outside the project.
    const mayEdit = 'scriptPath' in (this.#request.source ?? {}) || isInside(draftsFolderOf(project), file);
    const scriptPath = mayEdit ? file : await saveDraft(project, source);
    this.#script = { workflowName: meta.name, summary: meta.description, scriptPath };
  };

  readonly #hear = (event: RunEvent): void => {
    const { project, onEvent } = this.#parts;
    if (event.type === 'run_started' && this.#script) {
      const { runId } = event;
      this.#launch = { runId, ...this.#script, transcriptDir: join(project.runsDir, runId) };
      this.#announce(this.#launch);
    }
    if (event.type === 'notice' || event.type === 'script_logged') {
      if (this.#log.push(event.message) > LONGEST_LIST) this.#log.shift();
    }
    if (this.#launch) onEvent(event, this.#launch.runId);
  };
}
