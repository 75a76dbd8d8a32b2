import { capabilitiesOf } from '@tasuki/agent-runner';
import { isTasukiError, TasukiError, type WorkflowSettings } from '@tasuki/run-contracts';
import { chooseAgents, missingForAgent, type Project } from '@tasuki/run-options';
import { listUsedGlobals } from '@tasuki/workflow-sandbox';
import type { Plan } from './plan.ts';

/** Refuses a new run that could only fail at its first call. A script that calls no agent needs none. */
export function requireAgent({ project, script, settings }: Plan): void {
  // Workers have keys and programs of their own.
  if (settings.on === 'temporal') return;
  try {
    requireInstalled(project, settings);
  } catch (error) {
    if (!isTasukiError(error) || error.code !== 'no_agent') throw error;
    if (listUsedGlobals(script).some((name) => name === 'agent' || name === 'task')) throw error;
  }
}

/** A `command` is the shell's to judge, in the folder of each call. */
function requireInstalled(project: Project, settings: WorkflowSettings): void {
  const [agent] = chooseAgents(project, settings);
  const missing =
    capabilitiesOf(agent).needs?.kind === 'command' ? undefined : missingForAgent(agent, project);
  if (missing) throw new TasukiError('no_agent', `${agent.name} cannot work: ${missing.message}`, missing);
}
