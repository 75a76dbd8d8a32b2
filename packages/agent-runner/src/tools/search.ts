import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { withTimeLimit } from '@tasuki/run-system';
import picomatch from 'picomatch';
import * as z from 'zod';
import { confine, isHiddenFrom } from './confinement.ts';
import { readLines, shorten } from './files.ts';
import { isPlainFile, listFiles } from './list-files.ts';
import { defineTool, type ToolContext } from './tool.ts';

const MOST_PATHS = 500;
const searchPath = z.string().default('.').describe('Where to search');
const lineCount = z.number().min(0).optional();

export const globTool = defineTool({
  name: 'Glob',
  description: 'Lists the files that match a glob, such as src/**/*.ts.',
  input: z.object({ pattern: z.string().min(1), path: searchPath }),
  run: async ({ pattern, path }, context, signal) => {
    const root = realpathSync(context.cwd);
    const files = await findFiles(confine(context, path), pattern, context, signal);
    return firstOf(
      files.filter(isPlainFile).map((file) => relative(root, file)),
      MOST_PATHS,
    );
  },
});

const grepInput = z.object({
  pattern: z.string().describe('A JavaScript regular expression, tried on each line'),
  path: searchPath,
  glob: z.string().min(1).default('**').describe('Only files that match, such as *.ts'),
  output_mode: z.enum(['files_with_matches', 'content', 'count']).default('files_with_matches'),
  '-i': z.boolean().default(false).describe('Ignore case'),
  '-A': lineCount.describe('Lines after each match'),
  '-B': lineCount.describe('Lines before each match'),
  '-C': lineCount.describe('Lines around each match'),
  head_limit: z.number().min(1).default(250).describe('The most lines of output'),
});
type GrepInput = z.infer<typeof grepInput>;

export const grepTool = defineTool({
  name: 'Grep',
  description: 'Searches the text of files.',
  input: grepInput,
  run: async (input, context, signal) => {
    const pattern = new RegExp(input.pattern, input['-i'] ? 'i' : '');
    const glob = input.glob.includes('/') ? input.glob : `**/${input.glob}`;
    const root = realpathSync(context.cwd);
    let found: string[] = [];
    for (const file of await findFiles(confine(context, input.path), glob, context, signal)) {
      signal.throwIfAborted();
      // What is not readable text has no matches.
      const lines = isPlainFile(file) ? await readLines(file).catch(() => []) : [];
      const matches = withTimeLimit(() => lines.flatMap((line, index) => (pattern.test(line) ? index : [])));
      if (matches.length > 0) found = found.concat(report(relative(root, file), lines, matches, input));
      if (found.length > input.head_limit) break;
    }
    return firstOf(found, input.head_limit);
  },
});

async function findFiles(
  start: string,
  glob: string,
  context: ToolContext,
  signal: AbortSignal,
): Promise<string[]> {
  if (!statSync(start).isDirectory()) return [start];
  const isMatch = picomatch(isAbsolute(glob) ? relative(start, glob) : glob, { dot: true });
  const files = await listFiles(start, context, signal);
  return withTimeLimit(() => files.filter((file) => isMatch(file)))
    .map((file) => join(start, file))
    .filter((path) => !isHiddenFrom(context, path));
}

function report(file: string, lines: string[], matches: number[], input: GrepInput): string[] {
  if (input.output_mode === 'files_with_matches') return [file];
  if (input.output_mode === 'count') return [`${file}:${matches.length}`];
  const { '-C': around = 0, '-B': before = around, '-A': after = around } = input;
  const matching = new Set(matches);
  let next = 0;
  return lines.flatMap((line, index) => {
    while ((matches[next] ?? Infinity) + after < index) next++;
    if ((matches[next] ?? Infinity) - before > index) return [];
    return [file, index + 1, shorten(line)].join(matching.has(index) ? ':' : '-');
  });
}

function firstOf(lines: string[], limit: number): string {
  if (lines.length === 0) return 'No matches';
  return [
    ...lines.slice(0, limit),
    ...(lines.length > limit ? ['[there are more: narrow the search]'] : []),
  ].join('\n');
}
