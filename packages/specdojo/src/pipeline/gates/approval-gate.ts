import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listPaths, readFileAt } from '@tasuki/repo-integration';
import { PASS, rejectIf, type Gate } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { unlessMissing } from '@tasuki/run-system';

const LARGEST_DOCUMENT = 4 * 2 ** 20;

/** Only a person may make a document say that it is approved. */
export const approvalGate: Gate = {
  id: 'approval',
  beforeCommit: true,
  async judge({ files, base }, context) {
    // In place, the user's own approvals may be among the changes.
    if (base === undefined) return PASS;
    const site = { cwd: context.checkout, env: context.env() };
    const approved: string[] = [];
    for (const path of files) {
      const file = join(context.top(), path);
      const stats = unlessMissing(() => lstatSync(file));
      if (!stats?.isFile() || stats.size > LARGEST_DOCUMENT || !isApproved(path, readFileSync(file, 'utf8')))
        continue;
      if (!isApproved(path, (await readFileAt(site, base, path)) ?? '')) approved.push(path);
    }
    if (approved.length === 0) return PASS;
    return rejectIf({
      cause: 'agent',
      reason: `only a person may raise a document's status to ready: ${listPaths(approved)}`,
      hint: 'Resuming asks the agent to put the status back.',
    });
  },
};

/** A document's own status is at the top level of its metadata, or directly under `specdojo:`. */
export function isApproved(path: string, text: string): boolean {
  const metadata = /\.ya?ml$/.test(path) ? text : path.endsWith('.md') ? splitFrontMatter(text).head : '';
  const [, indent = '', nested = ''] = /^specdojo:\s*?\n(?=( +))((?:(?: .*|\r?)\n)*)/m.exec(metadata) ?? [];
  return new RegExp(`^${indent}status: *["']?ready["']?\\s*(#.*)?$`, 'm').test(nested || metadata);
}
