import { shellWord } from '@tasuki/run-system';
import type { Folder } from './folder.ts';

/** How one project in a repository is readied and tested. Its commands and paths start from its `folder`. */
export interface Toolchain {
  name: string;
  folder: Folder;
  /** What the commands were read from, and so must be committed. */
  manifests: string[];
  /** Those that the machine must have. */
  programs: string[];
  /** Together they run the whole suite. `within` is a member's folder. */
  tests: { command: string; within?: string }[];
  /** Without `inputs`, it builds from the source, and so is out of date after any change. */
  setup?: { steps: string[]; inputs?: string[] };
  formatter?: string;
  /** Two runs of its tests at once would use one database. */
  sharesDatabase?: boolean;
  /** What its owner should know of the choices made. */
  notes?: string[];
}

export function inFolder(path: string, command: string): string {
  return path === '.' ? command : `cd ${shellWord(path.replace(/^-/, './-'))} && ${command}`;
}

/** A script that was committed from Windows has lost its executable bit. */
export function startOf(folder: Folder, script: string, interpreter: string): string {
  if (!folder.isExecutable(script)) return `${interpreter} ${script}`;
  return script.includes('/') ? script : `./${script}`;
}
