import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { exitCodes } from '@tasuki/run-contracts';
import { availableAgents, findOwnFile, runsDirOf, voiceOf } from '@tasuki/run-options/internal';
import { findProjectRoots, hasErrorCode, unwritable, type ProjectRoots } from '@tasuki/run-system';
import { commandLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { EXAMPLE_TASK_ID, starterFiles } from './starter-files.ts';
import { findToolchains } from './toolchains.ts';

interface InitReport {
  /** What was found, whether or not a config was written. */
  agents: string[];
  checks: string[];
  written: string[];
  /** Files that were there already. */
  kept: string[];
}

export function init(session: Session, { json }: { json?: boolean }): number {
  // It refuses a folder that does not exist, in words that the user can act on.
  runsDirOf(session.cwd);
  const isSpecDojo = voiceOf(session.cwd) === 'specdojo';
  const report = isSpecDojo ? { agents: [], checks: [], written: [], kept: [] } : writeStarterFiles(session);
  if (json) session.print(JSON.stringify(report));
  else if (isSpecDojo)
    session.print('This is a SpecDojo project, which Tasuki opens as it is. Nothing is needed.');
  else session.print(describeInit(session, report));
  return exitCodes.completed;
}

function writeStarterFiles({ cwd, env }: Session): InitReport {
  const roots = findProjectRoots(cwd);
  const [agents, toolchains] = [availableAgents(env), findToolchains(roots.checkout)];
  const report: InitReport = { agents, checks: toolchains.map(({ test }) => test), written: [], kept: [] };
  for (const [name, text] of Object.entries(starterFiles(agents, toolchains))) {
    const path = placeOf(roots, name);
    report[writeIfAbsent(path, text) ? 'written' : 'kept'].push(path);
  }
  return report;
}

/** A new file must not hide one that ends in `.yml`, or one in the main checkout. */
function placeOf(roots: ProjectRoots, name: string): string {
  return name.endsWith('.yaml')
    ? findOwnFile(roots, name.replace('.yaml', ''))
    : join(roots.checkout, '.tasuki', name);
}

function writeIfAbsent(path: string, text: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (cause) {
    throw unwritable(dirname(path), cause);
  }
  try {
    writeFileSync(path, text, { flag: 'wx' });
    return true;
  } catch (cause) {
    if (hasErrorCode(cause, 'EEXIST')) return false;
    throw unwritable(path, cause);
  }
}

function describeInit({ invocation }: Session, { agents, checks, written, kept }: InitReport): string {
  const wrote = (name: string): boolean => written.some((path) => path.endsWith(name));
  const tasuki = commandLine(invocation);
  const found = [
    `Agents: ${agents.join(', ') || 'none found. Set ANTHROPIC_API_KEY, or install claude or codex.'}`,
    `Checks: ${checks.join(', ') || 'none found. Work lands unchecked until the config names some.'}`,
  ];
  return [
    ...(wrote('config.yaml') ? found : []),
    ...written.map((path) => `Wrote ${shortPath(path)}`),
    ...kept.map((path) => `Kept  ${shortPath(path)}, which was there already`),
    '',
    'Next:',
    `  ${tasuki} doctor`,
    ...(wrote('tasks.yaml') ? [`  ${tasuki} exec run --task ${EXAMPLE_TASK_ID}`] : []),
    `  ${tasuki} task "Say here what you want done"`,
  ].join('\n');
}
