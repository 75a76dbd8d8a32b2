import { fieldsOf, git, type GitSite } from './git.ts';

/** Puts one line in place of the changes to each file that `.gitattributes` marks as `linguist-generated`. */
export async function withoutGenerated(site: GitSite, diff: string): Promise<string> {
  if (diff === '') return diff;
  const sections = diff.split(/(?<=\n)(?=diff --git )/);
  const input = sections.map((section) => `${pathOf(section)}\0`).join('');
  const check = ['-c', 'core.attributesFile=/dev/null', 'check-attr', '-z', '--stdin', 'linguist-generated'];
  // For each path: the path, the attribute and its value.
  const fields = fieldsOf(await git(site, check, { input }));
  return sections
    .map((section, index) =>
      ['set', 'true'].includes(fields[3 * index + 2] ?? '')
        ? `${firstLine(section)}\nGenerated file differs\n`
        : section,
    )
    .join('');
}

/** A name that git has to quote comes out wrong, which at worst leaves its file in the diff. */
function pathOf(section: string): string {
  const names = firstLine(section).slice('diff --git '.length);
  const half = (names.length + 1) / 2;
  return /\nrename to (.+)/.exec(section)?.[1] ?? (names.slice(half).replace(/^"?b\//, '') || '?');
}

function firstLine(section: string): string {
  return section.slice(0, section.indexOf('\n'));
}
