import { Option } from 'commander';
import type { Action } from '../session.ts';

export interface BackgroundFlags {
  background?: boolean;
  json?: boolean;
}

export function backgroundOption(): Option {
  return new Option('--background', 'go on without the terminal; print the run’s id').conflicts('dryRun');
}

export function heedingBackground({ background, json = false }: BackgroundFlags, action: Action): Action {
  if (!background) return action;
  return async (session) =>
    (await import('../background/in-background.ts')).inBackground(session, json, action);
}
