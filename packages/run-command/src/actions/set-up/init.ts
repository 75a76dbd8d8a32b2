import { initProject, type InitReport } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { commandLine, shortPath } from '../../render/text.ts';
import type { Session } from '../../session.ts';

export async function init(session: Session, { json }: { json?: boolean }): Promise<number> {
  const report = await initProject({ cwd: session.cwd, env: session.env });
  const { agents, checks, written, kept, openedAs } = report;
  if (json) session.print(JSON.stringify({ agents, checks, written, kept }));
  else if (openedAs)
    session.print(`This is a ${openedAs} project, which Tasuki opens as it is. Nothing is needed.`);
  else session.print(describeInit(session, report));
  return exitCodes.completed;
}

function describeInit(
  { invocation }: Session,
  { agents, checks, written, kept, example }: InitReport,
): string {
  const tasuki = commandLine(invocation);
  const found = [
    `Agents: ${agents.join(', ') || 'none found. Set ANTHROPIC_API_KEY, or install claude or codex.'}`,
    `Checks: ${checks.join(', ') || 'none found. Work lands unchecked until the config names some.'}`,
  ];
  return [
    ...(written.some((path) => path.endsWith('config.yaml')) ? found : []),
    ...written.map((path) => `Wrote ${shortPath(path)}`),
    ...kept.map((path) => `Kept  ${shortPath(path)}, which was there already`),
    '',
    'Next:',
    `  ${tasuki} doctor`,
    ...(example ? [`  ${tasuki} exec run --task ${example}`] : []),
    `  ${tasuki} task "Say here what you want done"`,
  ].join('\n');
}
