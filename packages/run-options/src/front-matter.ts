const FRONT_MATTER = /^(\s*---[ \t]*[\r\n][^]*?)(?<=[\r\n])---[ \t]*(?:\r\n?|\n|$)/;

/** `head` starts with the opening `---`, so its line numbers are the file's. It is empty if there is none. */
export function splitFrontMatter(text: string): { head: string; body: string } {
  const [whole = '', head = ''] = FRONT_MATTER.exec(text) ?? [];
  return { head, body: text.slice(whole.length) };
}
