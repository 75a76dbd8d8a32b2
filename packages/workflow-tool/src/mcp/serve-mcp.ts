import type { McpOptions } from '../options.ts';

/** Serves the tools over MCP's stdio transport. Resolves when it has ended, and has cancelled its runs. */
export async function serveMcp(options: McpOptions): Promise<void> {
  return (await import('./mcp-server.ts')).serve(options);
}
