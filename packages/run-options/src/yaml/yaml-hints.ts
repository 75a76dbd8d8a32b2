/** The line that a fault is on, and the text that holds it. */
export interface TypedLine {
  line: string;
  text: string;
}

/** Pasted from a web page or typed with an input method, these look like what YAML needs. */
const LOOK_ALIKES: readonly [pattern: RegExp, name: string, plain: string][] = [
  [/^[ -]*([\w-]+:)?\u00a0/, 'a no-break space', 'an ordinary space'],
  [/^[ -]*([\w-]+:)?\u3000/, 'a full-width space', 'an ordinary space'],
  [/^[ -]*[\w-]+：/, 'a full-width colon', '": "'],
];

const HABITS: readonly [pattern: RegExp, hint: string][] = [
  [/^\s*```/, 'Remove the lines of backticks that Markdown puts around code.'],
  [/^\s*\/[/*]/, 'Remove the comment: JSON has none, and in YAML it starts with "#".'],
  [/^[ -]*[\w-]+:[^\s/]/, 'Put a space after the colon.'],
  [/^[ -]*[\w-]+: +[“‘]/, 'Type straight quotes in place of the curly ones.'],
];

export function hintAtSyntax(typed: TypedLine): string {
  return (
    hintAtTyping(typed) ??
    'Indent with spaces, and put quotes around text that holds ": " or starts with a symbol.'
  );
}

/** For text that means something other than it seems to. Such a slip may show up lines away. */
export function hintAtTyping({ line, text }: TypedLine): string | undefined {
  const lines = text.split('\n');
  for (const [pattern, name, plain] of LOOK_ALIKES) {
    const index = lines.findIndex((each) => pattern.test(each));
    if (index >= 0) return `Line ${index + 1} has ${name}. Type ${plain} in its place.`;
  }
  return HABITS.find(([pattern]) => pattern.test(line))?.[1];
}
