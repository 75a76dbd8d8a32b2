/** `sh -e` overlooks a failure before `&&` and after `!`. A script that has said `set +e` is left to go on. */
const STOP_IF_FAILED = 'case $?$- in 0*) ;; *e*) exit ;; esac';
const OVERLOOKED = /^! |^\S[^]*&&/;
/** After `\`, `&&`, `||` or `|`, the next line belongs to the same command. */
const LINE_END = /(?<!\\|(?:&&|\|)(?:[ \t]+#.*)?\s*)\n/;
const PART_OF_MORE = /^(if|elif|while|until|for|case)\b|([{(]|;;|\b(then|do|in))\s*(#.*)?$/;

/** The program and arguments that run a command line, and stop at its first line that fails. */
export function untilFirstFailure(command: string): [string, ...string[]] {
  const lines = command.trimEnd().split(LINE_END);
  const script = lines.map((line, index) => {
    const needsGuard = index < lines.length - 1 && OVERLOOKED.test(line) && !PART_OF_MORE.test(line);
    return needsGuard && isAtTopLevel(lines.slice(0, index + 1).join('\n'))
      ? `${line}\n${STOP_IF_FAILED}`
      : line;
  });
  return ['/bin/sh', '-ec', script.join('\n')];
}

/** False if the next line may be data, or still belongs to a condition. */
function isAtTopLevel(script: string): boolean {
  const code = script.replace(/\\[^]|'[^']*'|"(\\[^]|[^"\\])*"|`[^`]*`|(?<!\S)#.*/g, ' ');
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  return (
    !/['"`]|<</.test(code) &&
    count(/[({]/g) === count(/[)}]/g) &&
    count(/^\s*(if|while|until|for)\b/gm) <= count(/(^|;)\s*(fi|done)\b/gm)
  );
}
