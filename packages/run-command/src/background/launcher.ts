import { fork } from 'node:child_process';
import { isatty } from 'node:tty';
import { exitCodes } from '@tasuki/run-contracts';
import { commandLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { RUNNER_MARK, type BackgroundRun, type RunnerMessage } from './messages.ts';

/**
 * Starts this same command again, in a session of its own, and shows what it says until it lets go.
 * So the input is judged once, by the process that will do the work.
 */
export function launchRunner(session: Session, json: boolean): Promise<number> {
  const [, program = '', ...words] = process.argv;
  const runner = fork(program, words, {
    detached: true,
    env: { ...session.env, [RUNNER_MARK]: '1' },
    // Node resets a terminal's modes when it exits, which may be hours from now.
    stdio: [isatty(0) ? 'ignore' : 'inherit', 'ignore', 'pipe', 'ipc'],
  });
  session.interruption().addEventListener('abort', () => runner.kill('SIGINT'));
  runner.stderr?.setEncoding('utf8').on('data', (crash: string) => session.tell(crash.trimEnd()));

  return new Promise((resolve, reject) => {
    runner.on('error', reject);
    runner.on('close', (code) => resolve(code ?? exitCodes.cancelled));
    runner.on('message', (message: RunnerMessage) => {
      if (message.type !== 'detached') return session[message.type](message.text);
      runner.stderr?.destroy();
      if (runner.connected) runner.disconnect();
      runner.unref();
      showDetached(session, message.run, json);
      resolve(exitCodes.completed);
    });
  });
}

function showDetached({ print, tell, invocation }: Session, run: BackgroundRun, json: boolean): void {
  const { runId, logPath } = run;
  const cancel = commandLine([...invocation, 'runs', 'cancel', runId]);
  print(json ? JSON.stringify({ ...run, status: 'running', cancel }) : runId);
  tell(`Run ${runId} goes on in the background.\n  Log: ${shortPath(logPath)}\n  To stop it: ${cancel}`);
}
