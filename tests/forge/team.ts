import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { TaskStatus } from '@tasuki/schedule-runner';
import {
  cleanEnvironment,
  git,
  startCli,
  tempFolder,
  type CliProcess,
  type CliResult,
  type FileTree,
} from '@tasuki/test-kit';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { Desk } from './hosting/desk.ts';
import { envOf, type Hosting } from './hosting/hosting.ts';
import { proxyTo, type Proxy } from './hosting/proxy.ts';

export interface TeamOptions {
  tasks?: { id: string; prompt: string; needs?: string[]; attempts?: number }[];
  config?: Record<string, unknown>;
  forge?: Record<string, unknown>;
  files?: FileTree;
  message?: string;
}

/** It keeps its prompt and its environment, and runs what follows the last `DO:` in the prompt. */
const AGENT = `#!/bin/sh
prompt=$(cat)
printf '%s\\n=====\\n' "$prompt" >>"$OUT/prompts-$TASUKI_TASK_ID"
env >>"$OUT/env"
case $prompt in *'conflict with'*) sed -i '/^[<=>]\\{7\\}/d' *.txt; echo 'Kept both.'; exit;; esac
echo 'I did it.' >"$OUT/answer-$$"
eval "$(printf '%s\\n' "$prompt" | sed -n 's/.*DO: //p' | tail -n 1)" >"$OUT/said-$$"
if [ -s "$OUT/said-$$" ]; then cat "$OUT/said-$$"; else cat "$OUT/answer-$$"; fi
`;

/** A repository on a forge, a developer's desk, and a clone in which the built CLI runs as `bot`. */
export class Team {
  readonly hosting: Hosting;
  readonly desk: Desk;
  readonly proxy: Proxy;
  readonly env: Record<string, string>;
  folder = '';
  readonly #out: string;

  static async open(
    hosting: Hosting,
    { tasks = [], config, forge, files, message }: TeamOptions,
  ): Promise<Team> {
    const out = tempFolder({ agent: AGENT });
    const settings = {
      agents: { bot: { command: join(out, 'agent') } },
      checks: {
        sound: `env >>${out}/env; if grep -qs bad *.txt; then exit 1; fi; git rev-parse 'HEAD^{tree}' >>${out}/passed`,
      },
      land: 'pr',
      forge: { poll: '200ms', ...forge },
      ...config,
    };
    const own = { '.tasuki/config.yaml': stringify(settings), '.tasuki/tasks.yaml': stringify({ tasks }) };
    const team = new Team(
      hosting,
      await Desk.open(hosting, { ...own, ...files }, message),
      await proxyTo(hosting.url),
      out,
    );
    await team.cloneAnew();
    return team;
  }

  private constructor(hosting: Hosting, desk: Desk, proxy: Proxy, out: string) {
    this.hosting = hosting;
    this.desk = desk;
    this.proxy = proxy;
    this.#out = out;
    this.env = cleanEnvironment({ ...envOf(hosting), OUT: out });
  }

  /** As a CI job's checkout is: shallow, and with no run data. */
  async cloneAnew(): Promise<void> {
    this.folder = tempFolder();
    const url = `${this.hosting.url}/${this.hosting.path}.git`;
    await promisify(execFile)(
      'git',
      ['clone', '--quiet', '--depth=1', url.replace('//', `//dev:${this.hosting.tokenOf('dev')}@`), '.'],
      { cwd: this.folder, env: this.env },
    );
    git(this.folder, 'remote', 'set-url', 'origin', url.replace(this.hosting.url, this.proxy.url));
    git(this.folder, 'config', 'user.name', 'Bot');
    git(this.folder, 'config', 'user.email', 'bot@example.invalid');
  }

  start(args: string, env: Record<string, string> = {}): CliProcess {
    return startCli(['exec', ...args.split(' ')], { cwd: this.folder, env: { ...this.env, ...env } });
  }

  async exec(args = 'run --auto --loop', code = 0, env: Record<string, string> = {}): Promise<CliResult> {
    const result = await this.start(args, env).ended;
    expect(result.code, result.stdout + result.stderr).toBe(code);
    return result;
  }

  async tasks(): Promise<TaskStatus[]> {
    return (JSON.parse((await this.exec('status --json')).stdout) as { tasks: TaskStatus[] }).tasks;
  }

  async statuses(): Promise<string[]> {
    return (await this.tasks()).map(({ status }) => status);
  }

  /** One for each time that the agent was paid. */
  prompts(taskId: string): string[] {
    return this.noted(`prompts-${taskId}`).split('\n=====\n').slice(0, -1);
  }

  noted(name: string): string {
    return existsSync(join(this.#out, name)) ? readFileSync(join(this.#out, name), 'utf8') : '';
  }

  /** Every commit of Tasuki's on these branches has a tree that passed the checks. */
  async expectOnlyCheckedTrees(...branches: string[]): Promise<void> {
    for (const branch of branches) {
      const trees = (
        await this.desk.git(
          'log',
          '--author=^Bot ',
          '--committer=^Bot ',
          '--format=%T',
          await this.desk.tip(branch),
        )
      ).split('\n');
      expect(this.noted('passed').split('\n')).toEqual(expect.arrayContaining(trees));
    }
  }
}
