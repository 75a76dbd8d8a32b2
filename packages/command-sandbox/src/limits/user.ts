import { isAbsolute, join } from 'node:path';

/** Where the user's tools keep their things. */
export interface User {
  env: NodeJS.ProcessEnv;
  home: string;
  checkout: string;
  findProgram(name: string): string | undefined;
}

/** The path in a variable, in either case as npm takes it, or else `usual` in the home folder. */
export function placeOf({ env, home }: User, variable: string, usual: string): string {
  const given = env[variable] ?? env[variable.toLowerCase()] ?? '';
  return isAbsolute(given) ? given : join(home, usual);
}

/** What this user cannot reach, no command of theirs can. */
export function ifPossible<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
