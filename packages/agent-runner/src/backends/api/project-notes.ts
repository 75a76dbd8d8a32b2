import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { findProjectRoots, isInside } from '@tasuki/run-system';

const FRESH_MS = 5_000;
const LONGEST_NOTES = 100_000;

/** Reads a folder's notes for agents once for a whole fan-out, and again when they may have changed. */
export function projectNotesReader(): (cwd: string) => string {
  const cache = new Map<string, string>();
  let staleAt = 0;
  return (cwd) => {
    if (Date.now() >= staleAt) {
      cache.clear();
      staleAt = Date.now() + FRESH_MS;
    }
    const notes = cache.get(cwd) ?? readNotes(cwd);
    cache.set(cwd, notes);
    return notes;
  };
}

/** The notes of each folder from the top of the checkout down to `cwd`. */
function readNotes(cwd: string): string {
  if (!existsSync(cwd)) return '';
  const { checkout } = findProjectRoots(cwd);
  const sections: string[] = [];
  for (let folder = realpathSync(cwd); ; folder = dirname(folder)) {
    const claude = readSection(checkout, join(folder, 'CLAUDE.md'));
    const wantsAgents = claude === '' || claude.includes('@AGENTS.md');
    sections.unshift(claude, wantsAgents ? readSection(checkout, join(folder, 'AGENTS.md')) : '');
    if (folder === checkout) return sections.filter(Boolean).join('\n\n');
  }
}

function readSection(checkout: string, path: string): string {
  // A link in a repository must not send one of the user's other files to the model.
  if (!existsSync(path) || !statSync(path).isFile() || !isInside(checkout, realpathSync(path))) return '';
  const text = readFileSync(path, 'utf8').slice(0, LONGEST_NOTES);
  return `Follow the project's instructions in ${relative(checkout, path)}:\n\n${text}`;
}
