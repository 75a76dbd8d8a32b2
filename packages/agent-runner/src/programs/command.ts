import { OutputTail, succeeded, throughShell } from '@tasuki/run-system';
import { MAX_ANSWER_LENGTH, type Assignment, type Session, type SessionEnd } from '../backend.ts';
import { noTokens } from '../cost.ts';
import { askForJson, findJson } from '../json-text.ts';
import { isLimitNotice, readResetTime } from './limit-notices.ts';
import { isBlockedLine, lastLines, missingProgram, runProgram, unanswered } from './run-program.ts';
import type { ProgramEnd } from './run-program.ts';

/** `EX_TEMPFAIL` of sysexits.h. */
const TRY_LATER = 75;
/** What a shell exits with for a program that it cannot run, or cannot find. */
const CANNOT_RUN = [126, 127];
const LINES_READ_FOR_LIMITS = 5;

/** Any program: the prompt goes to its stdin, and its stdout is the answer. */
export function commandSession(assignment: Assignment): Session {
  const { instructions, prompt, schema } = assignment;
  const task = [instructions, prompt, schema && askForJson(schema)].filter(Boolean).join('\n\n');
  let input = task;
  let answer = '';
  return {
    run: async (signal) => {
      const end = await runCommand(assignment, input, signal);
      if (end.status === 'replied') answer = end.text;
      return end;
    },
    tell: (message) => {
      input = `${task}\n\nYou have done this task already, and answered:\n\n${answer}\n\n${message}`;
    },
  };
}

async function runCommand(assignment: Assignment, input: string, signal: AbortSignal): Promise<SessionEnd> {
  const { agent, schema, observer } = assignment;
  if (!agent.command) return missingProgram(`${agent.name} has no command`);
  // Room for the last newline, and for one more character, which shows that the answer is too long.
  const stdout = new OutputTail(MAX_ANSWER_LENGTH + 2);
  const argv = throughShell(agent.command);
  const ran = await runProgram(assignment, { argv, input, signal, onStdout: (text) => stdout.write(text) });
  observer.spent(noTokens);
  if (!succeeded(ran.end)) return judgeFailure(assignment, ran, lastLines(stdout.text));
  observer.served();
  const text = stdout.text.endsWith('\n') ? stdout.text.slice(0, -1) : stdout.text;
  return { status: 'replied', text, structured: schema && findJson(text) };
}

function judgeFailure(assignment: Assignment, { end, stderr }: ProgramEnd, stdout: string[]): SessionEnd {
  const crash = unanswered(assignment, { end, stderr: stderr.length > 0 ? stderr : stdout });
  if (end.kind !== 'exited' || crash.status !== 'failed') return crash;
  if (CANNOT_RUN.includes(end.code) && stdout.length === 0) return missingProgram(crash.message);
  const lastWords = [stdout, stderr].flatMap((lines) => lines.slice(-LINES_READ_FOR_LIMITS));
  const notice = stderr.some(isBlockedLine) ? undefined : lastWords.findLast(isLimitNotice);
  if (end.code !== TRY_LATER && notice === undefined) return crash;
  const resetsAt = readResetTime(lastWords.join('\n'), Date.now());
  return { status: 'setback', cause: 'limit', message: notice ?? crash.message, resetsAt };
}
