import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { MemberRoster, ProjectMember } from '../types/agents.ts';
import { findProjectRoots, readTextFileSync } from '@tasuki/run-system';
import * as yaml from 'yaml';
import { findSpecDojoRoot, MAX_PLAN_BYTES } from '@tasuki/run-options';
import { metadataIn } from '@tasuki/run-options/yaml';
import { chooseLayout, expandReferences, INDEX_PATH, readIndex, readRoster } from '@tasuki/specdojo/internal';
import { unlessFaulty } from './unless-faulty.ts';

// The old API finds its project from the process's working folder.

export function loadRosterForExecutionPath(executionPath: string): MemberRoster | null {
  const root = findSpecDojoRoot(process.cwd());
  if (!root) return null;
  const paths = { SPECDOJO_SCHEDULE_PATH: executionPath, SPECDOJO_EXECUTION_PATH: executionPath };
  const layout = chooseLayout(root, paths, undefined);
  // A layout with no id is that of no declared project.
  const roster = layout.id !== undefined && layout.executionDir === executionPath && readRoster(layout);
  if (!roster) return null;
  const members = roster.members.map((member) => ({ display_name: member.nickname, roles: [], ...member }));
  return { ...roster, members: members as ProjectMember[] };
}

export function loadPrompt(executionPath: string, taskId: string): string | null {
  const file = join(executionPath, 'exec', 'plans', `${taskId}-plan.md`);
  const plan = existsSync(file) && readTextFileSync(file, MAX_PLAN_BYTES);
  return plan ? expandPromptRefs(plan) : null;
}

export function expandPromptRefs(prompt: string, indexPath: string = defaultIndexPath()): string {
  const index = readIndex(indexPath);
  if (!index) return prompt;
  const { text, unknown } = expandReferences(prompt, index);
  if (unknown.length > 0) process.stderr.write(`Unresolved ID reference(s): ${unknown.join(', ')}\n`);
  return text;
}

/** What a plan or a result says of itself. Empty if that cannot be read. */
export function frontmatterOf(document: string): Record<string, unknown> {
  return unlessFaulty(() => metadataIn(yaml, 'document.md', document, 'specdojo')) ?? {};
}

function defaultIndexPath(): string {
  const cwd = process.cwd();
  return join(findSpecDojoRoot(cwd) ?? findProjectRoots(cwd).checkout, INDEX_PATH);
}
