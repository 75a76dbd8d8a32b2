import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

// The bundler puts these in place of two modules of the library, each of which starts a process for every command.

export function whichSync(program: string): string | null {
  const paths = (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, program));
  return paths.find((path) => existsSync(path)) ?? null;
}

/** It would search the helper's working folder for names to guard, and no command can write there. */
export async function ripGrep(): Promise<string[]> {
  return [];
}

export class RipgrepError extends Error {}
