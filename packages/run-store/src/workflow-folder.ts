import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { StoredScript } from '@tasuki/run-contracts/internal';
import { writeAtomically } from '@tasuki/run-system';
import { unlessMissing } from '@tasuki/run-system/internal';

export function isWorkflowRunId(name: string): boolean {
  return /^wf_[a-z0-9-]{6,}$/.test(name);
}

export function newWorkflowRunId(): string {
  return `wf_${randomUUID().slice(0, 12)}`;
}

/** The layout of one workflow run on disk. */
export class WorkflowFolder {
  readonly runsDir: string;
  readonly runId: string;
  readonly journal: string;
  readonly summary: string;
  readonly result: string;
  readonly lock: string;
  readonly processes: string;
  readonly path: string;

  constructor(runsDir: string, runId: string) {
    this.runsDir = runsDir;
    this.runId = runId;
    this.path = join(runsDir, runId);
    this.journal = join(this.path, 'journal.jsonl');
    this.summary = join(this.path, 'summary.json');
    this.result = join(this.path, 'result.json');
    this.lock = join(this.path, 'lock');
    this.processes = join(this.path, 'processes');
  }

  exists(): boolean {
    return isWorkflowRunId(this.runId) && existsSync(this.journal);
  }

  logOf(callId: number): string {
    return join(this.path, 'calls', `${callId}.log`);
  }

  answerOf(questionKey: string): string {
    return join(this.path, 'answers', `${questionKey}.json`);
  }

  /** The name that `storeScript` will keep this source under. */
  static nameScript({ file, source }: { file: string; source: string }): StoredScript {
    return { file, copy: `${createHash('sha256').update(source).digest('hex').slice(0, 16)}.js` };
  }

  async storeScript(script: { file: string; source: string }): Promise<StoredScript> {
    const stored = WorkflowFolder.nameScript(script);
    await writeAtomically(this.#copyOf(stored), script.source);
    return stored;
  }

  readScript(stored: StoredScript): string {
    const file = this.#copyOf(stored);
    const source = unlessMissing(() => readFileSync(file, 'utf8'));
    if (source !== undefined) return source;
    throw new TasukiError('damaged_record', 'the run’s copy of its script is missing', {
      location: { file },
      hint: 'Resume with --script FILE.',
    });
  }

  #copyOf({ copy }: StoredScript): string {
    return join(this.path, 'scripts', copy);
  }
}
