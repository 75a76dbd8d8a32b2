import { isAbsolute, resolve } from 'node:path';
import type { FileAccess } from '@tasuki/run-contracts';

const WITHOUT_FILES = ['StructuredOutput', 'WebSearch', 'WebFetch'];
/** What ripgrep and JavaScript both accept, and read differently. */
const FOREIGN_SYNTAX = /\[:\w+:\]|\\[pPAz<>]|\\[xub]\{/;

/** What a use of one of Claude Code's tools does with files. An unknown tool may do anything. */
export function accessesOf(tool: string, input: unknown, cwd: string): FileAccess[] {
  const fields = Object(input) as Record<string, unknown>;
  const text = (name: string): string => (typeof fields[name] === 'string' ? fields[name] : '');
  const [file, folder] = [resolve(cwd, text('file_path')), resolve(cwd, text('path'))];
  switch (tool) {
    case 'Read':
      return [{ kind: 'read', path: file }];
    case 'Edit':
      return [
        { kind: 'read', path: file },
        { kind: 'write', path: file },
      ];
    case 'Write':
      return [{ kind: 'write', path: file }];
    case 'Glob':
      return [{ kind: 'list', ...scopeOf(folder, text('pattern')) }];
    case 'Grep': {
      const pattern = text('pattern');
      if (fields.multiline || FOREIGN_SYNTAX.test(pattern)) return [{ kind: 'unseen', writes: false }];
      // Claude Code takes several globs in one, and then the whole folder stands for them.
      const glob = /[\s,]/.test(text('glob').replace(/\{.*?\}/g, '')) ? '' : text('glob');
      return [{ kind: 'search', ...scopeOf(folder, glob), pattern, ignoreCase: Boolean(fields['-i']) }];
    }
    default:
      return WITHOUT_FILES.includes(tool) ? [] : [{ kind: 'unseen', writes: true }];
  }
}

/** Where the agents' tools differ, this is the widest reading: a glob with no slash matches at any depth. */
function scopeOf(folder: string, glob: string): { path: string; globs?: string[] } {
  if (glob === '' || glob.startsWith('!')) return { path: folder };
  if (!isAbsolute(glob)) return { path: folder, globs: [glob.includes('/') ? glob : `**/${glob}`] };
  const start = /^[^*?[{]*\//.exec(glob)?.[0] ?? '/';
  return { path: start, globs: [glob.slice(start.length)] };
}
