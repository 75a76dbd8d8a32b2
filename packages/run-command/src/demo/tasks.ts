import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentCall } from '@tasuki/run-contracts';
import { openProject, runTasks } from '@tasuki/operations';
import { showReport } from '../actions/tasks/run-tasks.ts';
import { commandLine } from '../render/text.ts';
import type { Session } from '../session.ts';
import { watchRun } from '../watch/watch-run.ts';
import { git } from './sample-repository.ts';
import { scriptedAgent } from './scripted-agent.ts';

const TASKS = `tasks:
  - { id: tax, prompt: Add a function that adds 10% tax }
  - { id: faq, prompt: Write an FAQ }
  - { id: link, prompt: Link the FAQ from a README, needs: [faq], paths: [README.md] }
`;

const CHECK = `import { existsSync } from 'node:fs';
if (existsSync('tax.mjs')) {
  const { withTax } = await import('./tax.mjs');
  if (withTax(100) !== 110) throw new Error('withTax(100) gave ' + withTax(100));
}
`;

/** Lands three tasks. One fails its check, and is repaired from the check's output. */
export async function demoTasks(session: Session): Promise<number> {
  const { cwd, env } = session;
  const test = commandLine([process.execPath, 'check.mjs']);
  mkdirSync(join(cwd, '.tasuki'), { recursive: true });
  writeFileSync(
    join(cwd, '.tasuki', 'config.yaml'),
    JSON.stringify({ agents: { scripted: { command: 'false' } }, checks: { test } }),
  );
  writeFileSync(join(cwd, '.tasuki', 'tasks.yaml'), TASKS);
  writeFileSync(join(cwd, 'check.mjs'), CHECK);
  await git(session, 'add', '--all');
  await git(session, 'commit', '--message=Plan three tasks');

  session.tell(`\n$ cat .tasuki/tasks.yaml\n${TASKS}$ tasuki exec run --auto --loop --parallel 2`);
  const project = await openProject(cwd, env);
  const options = { cwd, env, parallel: 2, runAgent: scriptedAgent(work), signal: session.interruption() };
  const report = await watchRun(session, project, (onEvent) => runTasks({ ...options, onEvent }));
  const code = showReport({ session, project, flags: {} }, report);

  session.tell('\n$ git log --first-parent --oneline');
  session.print(await git(session, 'log', '--first-parent', '--oneline'));
  return code;
}

function work({ cwd, env, prompt }: AgentCall): string {
  const hasSeenTheFailure = prompt.includes('withTax(100) gave');
  const files: Record<string, [string, string]> = {
    tax: [
      'tax.mjs',
      `export const withTax = (sum) => ${hasSeenTheFailure ? 'sum + sum / 10' : 'sum * 1.1'};\n`,
    ],
    faq: ['FAQ.md', '# FAQ\n\nPrices exclude tax.\n'],
    link: ['README.md', '# Shop\n\nSee the [FAQ](FAQ.md).\n'],
  };
  const [file, text] = files[env?.TASUKI_TASK_ID ?? ''] ?? [];
  if (file && text) writeFileSync(join(cwd, file), text);
  return `Wrote ${file}.`;
}
