import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRepository } from '@tasuki/repo-integration';
import { exitCodes } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import type { Project } from '@tasuki/run-options';
import { chooseAgents, missingForAgent, missingProgram } from '@tasuki/run-options/internal';
import { unlessMissing } from '@tasuki/run-system';
import { Board } from '@tasuki/schedule-runner';
import { counted, oneLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { voiceFor } from '../voices/voices.ts';
import { examine, type Finding } from './finding.ts';
import { examineLeftovers } from './leftovers.ts';
import { schemaFiles } from './starter-files.ts';

/** Starts no agent and no check, and writes nothing. */
export async function doctor(
  session: Session,
  { project, json }: { project?: string; json?: boolean },
): Promise<number> {
  const { cwd, env } = session;
  const git = await examine('git', async () => [
    { topic: 'git', status: 'ok', message: `tasks would land on ${(await openRepository(cwd, env)).branch}` },
  ]);
  const findings = [
    ...git,
    ...(await examine('config', async () =>
      examineProject(await openProject(cwd, env, { project }), isSound(git)),
    )),
    ...(await examine('leftovers', () => examineLeftovers(session, { project, hasGit: isSound(git) }))),
  ];
  session.print(json ? JSON.stringify({ findings }) : findings.map(describeFinding).join('\n'));
  return isSound(findings) ? exitCodes.completed : exitCodes.failed;
}

function isSound(findings: readonly Finding[]): boolean {
  return findings.every(({ status }) => status !== 'fault');
}

async function examineProject(project: Project, hasGit: boolean): Promise<Finding[]> {
  return [
    { topic: 'config', status: 'ok', message: 'no faults' },
    ...staleSchemas(project),
    ...(await examine('agents', async () => examineAgents(project))),
    ...examineChecks(project),
    ...(hasGit ? await examine('tasks', () => examineTasks(project)) : []),
  ];
}

function staleSchemas({ checkout }: Project): Finding[] {
  return Object.entries(schemaFiles()).flatMap(([name, current]) => {
    const path = join(checkout, '.tasuki', name);
    // A formatter may have been over the file.
    const bare = (text: string): string => text.replace(/\s/g, '');
    if (bare(unlessMissing(() => readFileSync(path, 'utf8')) ?? current) === bare(current)) return [];
    const message = `${shortPath(path)} is from another version of Tasuki`;
    return { topic: 'config', status: 'warning', message, hint: 'Delete it, and run "tasuki init".' };
  });
}

/** A missing agent is a fault if it is the default, or if its whole roster is missing. */
function examineAgents(project: Project): Finding[] {
  const roster = project.agentSelector.agents?.() ?? [];
  const declared = project.roster.map(({ spec }) => spec);
  const agents = [roster, declared].find(({ length }) => length > 0) ?? chooseAgents(project);
  const looks = agents.map((agent) => ({ agent, missing: missingForAgent(agent, project) }));
  const hasNone = roster.length > 0 && looks.every(({ missing }) => missing);
  return looks.map(({ agent, missing }, index) => {
    const isDefault = index === 0 && roster.length === 0;
    const name = `${agent.name}${isDefault ? ' (the default)' : ''}`;
    if (!missing) return { topic: 'agents', status: 'ok', message: `${name} found` };
    const status = isDefault || hasNone ? 'fault' : 'warning';
    return { topic: 'agents', status, message: `${name}: ${missing.message}`, hint: missing.hint };
  });
}

function examineChecks(project: Project): Finding[] {
  const { checks, worktree } = project.pipeline;
  if (checks.length === 0) {
    const hint = `Name your test command under ${voiceFor(project).placeOfChecks}.`;
    return [{ topic: 'checks', status: 'warning', message: 'none, so tasks land unchecked', hint }];
  }
  const commands = [...(worktree.setup ? [{ id: 'setup', ...worktree.setup }] : []), ...checks];
  return commands.map(({ id, command }) => {
    const missing = missingProgram(command, project);
    // Set-up may be what brings the program.
    if (missing)
      return { topic: 'checks', status: 'warning', ...missing, message: `${id}: ${missing.message}` };
    return { topic: 'checks', status: 'ok', message: `${id}: ${command}` };
  });
}

async function examineTasks(project: Project): Promise<Finding[]> {
  const { tasks } = await Board.open(project);
  return [{ topic: 'tasks', status: 'ok', message: counted(tasks.length, 'task') }];
}

function describeFinding({ topic, status, message, hint }: Finding): string {
  const heading = `${status.padEnd(9)}${topic.padEnd(11)}`;
  return `${heading}${oneLine(message)}${hint ? `\n${' '.repeat(heading.length)}${oneLine(hint)}` : ''}`;
}
