import { realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { Refusal, SandboxLimits } from '@tasuki/run-contracts';
import {
  describeRefusals,
  followLinks,
  isHidden,
  isInside,
  mayWrite,
  settingsThatAllow,
} from '@tasuki/run-system';
import type { ToolContext } from './tool.ts';

const limitsByContext = new WeakMap<ToolContext, SandboxLimits | undefined>();

/** Where `path` really leads, which need not exist yet. Throws if that is hidden, or outside the agent's folders. */
export function confine(context: ToolContext, path: string): string {
  return locate(context, path).real;
}

/** Git runs what its hooks and config name, so a write there would be as good as a shell. */
export function confineWrite(context: ToolContext, path: string): string {
  const { real, top } = locate(context, path, 'write');
  if (relative(top, real).toLowerCase().split(sep).includes('.git')) {
    throw new Error(`${path} belongs to git, and cannot be written.`);
  }
  const limits = limitsOf(context);
  if (limits && !mayWrite(limits, real)) throw new Error(tellRefusals([{ key: 'write', target: real }]));
  return real;
}

export function isHiddenFrom(context: ToolContext, real: string): boolean {
  const limits = limitsOf(context);
  return limits !== undefined && isHidden(limits, real);
}

export function tellRefusals(refused: readonly Refusal[]): string {
  return `The sandbox refused ${describeRefusals(refused)}. ${howToAllow(refused)}`;
}

function howToAllow(refused: readonly Refusal[]): string {
  return `Only the user can allow that, with ${settingsThatAllow(refused)} in .tasuki/config.yaml. Do without it, or say that the task needs it.`;
}

function locate(context: ToolContext, path: string, use?: 'write'): { real: string; top: string } {
  const real = followLinks(resolve(context.cwd, path));
  const limits = limitsOf(context);
  const top = [realpathSync(context.cwd), ...(limits?.writable ?? [])].find((folder) =>
    isInside(folder, real),
  );
  if (top === undefined) {
    const advice = limits && use ? ` ${howToAllow([{ key: use, target: real }])}` : '';
    throw new Error(`${path} is outside the working folder.${advice}`);
  }
  if (isHiddenFrom(context, real)) throw new Error(tellRefusals([{ key: 'read', target: real }]));
  return { real, top };
}

/** The tools run in Tasuki's own process, so they keep to the sandbox's limits themselves, whether or not one can start. */
function limitsOf(context: ToolContext): SandboxLimits | undefined {
  const { commands, cwd, folders = [cwd] } = context;
  if (!limitsByContext.has(context)) limitsByContext.set(context, commands.sandbox?.limitsFor(folders));
  return limitsByContext.get(context);
}
