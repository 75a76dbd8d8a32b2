import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import { describeEnd, runProcess, succeeded } from '@tasuki/run-system';

export interface Sample {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export const CART = `export function total(items) {
  let sum = 0;
  for (const item of items) sum += item.price;
  return sum;
}
`;

/** The user's git settings, hooks and saved workflows are kept out by a home of its own. */
export async function withSampleRepository<T>(
  { PATH }: NodeJS.ProcessEnv,
  work: (sample: Sample) => Promise<T>,
): Promise<T> {
  const home = mkdtempSync(join(tmpdir(), 'tasuki-demo-'));
  const sample = { cwd: join(home, 'shop'), env: { PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' } };
  try {
    mkdirSync(sample.cwd);
    writeFileSync(join(home, '.gitconfig'), '[user]\nname = Tasuki demo\nemail = demo@example.invalid\n');
    writeFileSync(join(sample.cwd, 'cart.mjs'), CART);
    await git(sample, 'init', '--initial-branch=main');
    await git(sample, 'add', '--all');
    await git(sample, 'commit', '--message=Add the cart');
    return await work(sample);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export async function git(sample: Sample, ...args: string[]): Promise<string> {
  let output = '';
  const end = await runProcess({
    cwd: sample.cwd,
    env: sample.env,
    argv: ['git', ...args],
    onOutput: (text) => (output += text),
  });
  if (succeeded(end)) return output.trimEnd();
  throw new TasukiError('git_failed', `git ${describeEnd(end)} ${output}`.trim(), {
    hint: 'Install git 2.38 or later.',
  });
}
