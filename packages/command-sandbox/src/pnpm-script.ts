import { existsSync } from 'node:fs';
import { shellWord } from '@tasuki/run-system';

/**
 * A line of shell for the start of a sandboxed command. No hard link leads from one mount to another, so pnpm
 * would make a new store in the command's folder, where it would be committed as work.
 */
export function pnpmScript(store: string, argv: readonly string[] = []): string {
  if (!existsSync(store)) return '';
  // Before version 11 pnpm reads only the second name, of which npm warns.
  const names = [
    'pnpm_config_store_dir',
    ...(/\bpnpm\b/.test(argv.join(' ')) ? ['npm_config_store_dir'] : []),
  ];
  return `export ${names.map((name) => `${name}=${shellWord(store)}`).join(' ')}`;
}
