const CONVENTIONAL = /^[a-z]+(\([^)]*\))?!?: (.)/;
const TYPES: [RegExp, string][] = [
  [/^(fix|mend|repair|correct|resolve|handle|prevent)|\b(bug|crash|broken|fails?)/i, 'fix'],
  [/^(refactor|rename|move|simplify|extract)/i, 'refactor'],
  [/^(bump|upgrade|remove|delete|clean)/i, 'chore'],
];

/** Makes a Conventional Commit of the subject, if most of the project's own subjects are. */
export function inStyleOf(subjects: readonly string[], subject: string, files: readonly string[]): string {
  const initials = subjects.flatMap((other) => CONVENTIONAL.exec(other)?.[2] ?? []);
  if (CONVENTIONAL.test(subject) || initials.length === 0 || 2 * initials.length < subjects.length)
    return subject;
  const isLowerCase =
    2 * initials.filter((letter) => letter === letter.toLowerCase()).length >= initials.length;
  const words = isLowerCase
    ? subject.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase())
    : subject;
  return `${typeOf(subject, files)}: ${words.replace(/\.$/, '')}`;
}

function typeOf(subject: string, files: readonly string[]): string {
  const areAll = (pattern: RegExp): boolean => files.length > 0 && files.every((path) => pattern.test(path));
  if (areAll(/\.(md|mdx|rst|adoc)$|^docs?\//)) return 'docs';
  if (areAll(/(^|[/._])(tests?|spec)[/._]/)) return 'test';
  return TYPES.find(([pattern]) => pattern.test(subject))?.[1] ?? 'feat';
}
