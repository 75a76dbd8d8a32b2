import { findCheckout, type Checkout } from './checkout.ts';
import { git } from './git.ts';
import { hashFiles, statOf } from './hash-files.ts';
import type { PublicationRecord } from './publication-record.ts';
import { isAncestor } from './refs.ts';
import { changesBetween, stage, stagedChanges } from './trees.ts';

// The checkout shows a running task through uncommitted copies of records that land with it. Git
// fast-forwards past a file whose new content is already in the index, and leaves the file alone.
// So a copy is replaced only once the branch has moved, and no failure or kill can lose it.

type Landing = Pick<PublicationRecord, 'from' | 'to' | 'checkout' | 'copies'>;

export async function findCopies(checkout: Checkout, paths: readonly string[]): Promise<Landing['copies']> {
  return paths.length === 0 ? undefined : Object.fromEntries(await hashFiles(checkout, [...paths]));
}

export async function stageCopies(checkout: Checkout, { from, to, copies }: Landing): Promise<void> {
  if (!copies) return;
  const changes = await changesBetween(checkout, from, to);
  await stage(
    checkout,
    changes.filter(({ path }) => Object.hasOwn(copies, path)),
    'after',
  );
}

/** Replaces the copies if the branch has moved, and else unstages them. One that has changed since stays. */
export async function settleCopies(repo: Checkout, { to, checkout: path, copies }: Landing): Promise<void> {
  if (!copies || !path || !statOf(path)) return;
  const checkout = path === repo.cwd ? repo : (await findCheckout(path, repo.env)).checkout;
  if (!(await isAncestor(checkout, to, 'HEAD'))) {
    const staged = await stagedChanges(checkout, 'HEAD');
    return stage(
      checkout,
      staged.filter((change) => Object.hasOwn(copies, change.path)),
      'before',
    );
  }
  const onDisk = await hashFiles(checkout, Object.keys(copies));
  const input = Object.entries(copies)
    .flatMap(([file, id]) => ((onDisk.get(file) ?? id) === id ? `${file}\0` : []))
    .join('');
  // Exit 1 is for a file that has left the index since.
  await git(checkout, ['checkout-index', '--force', '--index', '-z', '--stdin'], {
    input,
    sheltered: true,
    accept: [1],
  });
}
