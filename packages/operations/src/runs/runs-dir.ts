import { runsDirOf } from '@tasuki/run-options';
import type { Place } from '../project/options.ts';

/** Where the run data is. It needs no config, so runs can be looked at while the config is broken. */
export function runsDirAt({ cwd = process.cwd() }: Place): string {
  return runsDirOf(cwd);
}
