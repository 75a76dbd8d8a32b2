import { createHash } from 'node:crypto';
import { createReadStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { copyFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { listFolder } from '@tasuki/run-system';
import { git, runGit } from '../../git/git.ts';
import { statOf } from '../../git/hash-files.ts';
import type { Folder } from '../folder.ts';
import { mendLinks } from './inner-repository.ts';

/**
 * Copies commits from the inner repository to the user's, which has `known`. A fetch would read the inner
 * config. Here only its objects are read, and each is named anew by its content.
 */
export async function importCommits(
  folder: Folder,
  commits: readonly string[],
  known: string,
): Promise<void> {
  if (commits.length === 0) return;
  await mendLinks(folder);
  const env = { ...folder.env, GIT_OBJECT_DIRECTORY: join(folder.inner.gitDir, 'objects') };
  const { stdout: pack } = await runGit(
    { cwd: folder.cwd, env },
    ['pack-objects', '--quiet', '--revs', '--local', '--stdout'],
    { input: `${commits.join('\n')}\n^${known}\n`, encoding: 'latin1' },
  );
  await git(folder.repo, ['unpack-objects', '-q'], { input: Buffer.from(pack, 'latin1') });
  await importLargeFiles(folder);
}

/** Git LFS keeps a file's content beside the objects, under its SHA-256. */
async function importLargeFiles({ inner, commonDir, gitDir }: Folder): Promise<void> {
  const [source, store] = [join(inner.gitDir, 'lfs/objects'), join(commonDir, 'lfs/objects')];
  for (const path of listFolder(source, { recursive: true })) {
    const [from, to, draft] = [join(source, path), join(store, path), join(gitDir, 'large-file')];
    if (!statOf(from)?.isFile() || existsSync(to)) continue;
    const hash = createHash('sha256');
    await copyFile(from, draft);
    await pipeline(createReadStream(draft), hash);
    if (hash.digest('hex') === basename(path)) {
      mkdirSync(dirname(to), { recursive: true });
      renameSync(draft, to);
    } else await rm(draft);
  }
}
