import { examineProject, type Finding } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { oneLine, shortPath } from '../../render/text.ts';
import type { Session } from '../../session.ts';

export async function doctor(
  { cwd, env, invocation, print }: Session,
  { project, json }: { project?: string; json?: boolean },
): Promise<number> {
  const findings = await examineProject({ cwd, env, project, invocation, showPath: shortPath });
  print(json ? JSON.stringify({ findings }) : findings.map(describeFinding).join('\n'));
  return findings.some(({ status }) => status === 'fault') ? exitCodes.failed : exitCodes.completed;
}

function describeFinding({ topic, status, message, hint }: Finding): string {
  const heading = `${status.padEnd(9)}${topic.padEnd(11)}`;
  return `${heading}${oneLine(message)}${hint ? `\n${' '.repeat(heading.length)}${oneLine(hint)}` : ''}`;
}
