import { fieldsOf, git, type GitSite } from './git.ts';

/** Each file that git does not ignore, with its blob's id if it is as the index has it. One process, and no write. */
export async function listBlobs(site: GitSite): Promise<Map<string, string | undefined>> {
  const args = ['ls-files', '-z', '-t', '--stage', '--modified', '--others', '--exclude-standard'];
  const blobs = new Map<string, string | undefined>();
  // A changed file comes a second time, with the tag C.
  for (const line of fieldsOf(await git(site, args))) {
    if (line.startsWith('? ')) blobs.set(line.slice(2), undefined);
    else blobs.set(line.slice(line.indexOf('\t') + 1), /^[HSh] /.test(line) ? line.split(' ')[2] : undefined);
  }
  return blobs;
}
