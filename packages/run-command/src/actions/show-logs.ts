import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { exitCodes, TasukiError } from '@tasuki/run-contracts';
import { runsDirOf, suggest } from '@tasuki/run-options/internal';
import { EventReader, listRuns, RunFold, type RunListing } from '@tasuki/run-store';
import { GrowingFile, listFolder, lockOwner, unlessMissing } from '@tasuki/run-system';
import { execRunLock, isExecRunId } from '../background/exec-runs.ts';
import { nameOfCall } from '../render/progress.ts';
import { printable } from '../render/text.ts';
import type { Session } from '../session.ts';
import { findRun } from './find-run.ts';

export interface LogFlags {
  follow?: boolean;
}

interface Log {
  path: string;
  title: string;
  /** What the user may call it. */
  names: string[];
}

interface LogSource {
  isRunning: () => boolean;
  list: () => Log[];
}

const POLL_MS = 250;

export async function showLogs(
  session: Session,
  id: string | undefined,
  { follow, only }: LogFlags & { only?: string },
): Promise<number> {
  const source = sourceOf(runsDirOf(session.cwd), id);
  const printer = new LogPrinter(session);
  const isWanted = ({ names }: Log): boolean => only === undefined || names.includes(only);
  let logs: Log[];
  for (;;) {
    // This is asked first, so that nothing which is written before the end is missed.
    const goesOn = follow === true && source.isRunning();
    logs = source.list();
    for (const log of logs.filter(isWanted)) printer.printNew(log, goesOn);
    if (!goesOn) break;
    await sleep(POLL_MS);
  }
  if (only !== undefined && !logs.some(isWanted)) {
    const hint = suggest(only, [...new Set(logs.flatMap(({ names }) => names))]);
    throw new TasukiError('not_found', `the run has no log "${only}"`, { hint });
  }
  if (logs.length === 0) session.tell('The run has no logs.');
  return exitCodes.completed;
}

/** Prints as `tail` does, with a heading whenever the output turns to another log. */
class LogPrinter {
  readonly #print: Session['print'];
  readonly #files = new Map<string, GrowingFile>();
  #current: GrowingFile | undefined;

  constructor({ print }: Session) {
    this.#print = print;
  }

  printNew({ path, title }: Log, mayGrow: boolean): void {
    const file = this.#files.get(path) ?? new GrowingFile(path);
    this.#files.set(path, file);
    const text = mayGrow ? file.readLines() : file.readRest();
    if (text === '') return;
    if (file !== this.#current) this.#print(`${this.#current ? '\n' : ''}==> ${title} <==`);
    this.#current = file;
    // Even in a pipe, which mostly ends at a terminal.
    this.#print(printable(text).replace(/\n$/, ''));
  }
}

function sourceOf(runsDir: string, id: string | undefined): LogSource {
  if (id !== undefined && isExecRunId(id) && existsSync(join(runsDir, id))) {
    const isRunning = (): boolean => lockOwner(execRunLock(runsDir, id)) !== undefined;
    return { isRunning, list: () => logsIn(join(runsDir, id)) };
  }
  const run = findRun(listRuns(runsDir), id);
  return {
    isRunning: () => lockOwner(run.lock) !== undefined,
    list: run.kind === 'task' ? () => logsIn(run.folder) : callLogsOf(run),
  };
}

/** In the order in which they were last written. A check's log answers to its stage's name too. */
function logsIn(folder: string): Log[] {
  return logFilesIn(folder)
    .map((path) => ({ path, writtenAt: unlessMissing(() => statSync(path).mtimeMs) ?? 0 }))
    .sort((a, b) => a.writtenAt - b.writtenAt)
    .map(({ path }) => {
      const title = basename(path, '.log');
      return { path, title, names: [title.replace(/-.*/, ''), title] };
    });
}

function callLogsOf({ folder }: RunListing): () => Log[] {
  const [reader, fold] = [new EventReader(folder), new RunFold()];
  return () => {
    // A call's start is stored before its log is made.
    const paths = logFilesIn(join(folder, 'calls'));
    for (const event of reader.read()) fold.add(event);
    return paths
      .map((path) => ({ path, number: Number(basename(path, '.log')) }))
      .sort((a, b) => a.number - b.number)
      .map(({ path, number }) => {
        const call = fold.findCall(number);
        const title = `call ${number}${call ? `: ${nameOfCall(call)}` : ''}`;
        return { path, title, names: [String(number), ...(call ? [call.label] : [])] };
      });
  };
}

function logFilesIn(folder: string): string[] {
  const names = listFolder(folder);
  return names.filter((name) => name.endsWith('.log')).map((name) => join(folder, name));
}
