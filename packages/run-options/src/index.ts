export { findAgentType } from './agent-types.ts';
export { chooseAgents, permissionsFor, type AgentChoice } from './choose-agents.ts';
export { openProject, runsDirOf } from './open-project.ts';
export type { Project, RosterAgent } from './project.ts';
export { suggest } from './suggest.ts';
