import type { ToolName } from './permissions.ts';
import { bashTool } from './bash.ts';
import { editTool, readTool, writeTool } from './files.ts';
import { globTool, grepTool } from './search.ts';
import type { Tool, ToolContext } from './tool.ts';

const TOOLS: Partial<Record<ToolName, (context: ToolContext) => Tool>> = {
  Read: readTool,
  Glob: globTool,
  Grep: grepTool,
  Edit: editTool,
  Write: writeTool,
  Bash: bashTool,
  WebSearch: () => ({ kind: 'server', definition: { type: 'web_search_20250305', name: 'web_search' } }),
};

/** Tools with the names and inputs of Claude Code's, which models and agent files know. */
export function codingTools(context: ToolContext & { tools: readonly ToolName[] }): Tool[] {
  return context.tools.flatMap((name) => TOOLS[name]?.(context) ?? []);
}
