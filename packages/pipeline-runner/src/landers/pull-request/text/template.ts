export interface Section {
  heading: string;
  /** Matches the headings of a template that ask for the same. */
  fits?: RegExp;
  text: string;
}

/** Where GitHub, Gitea and Forgejo look for it. */
export const TEMPLATE_PATHS: readonly string[] = ['.github/', '.gitea/', '.forgejo/', '', 'docs/'].flatMap(
  (folder) => ['pull_request_template.md', 'PULL_REQUEST_TEMPLATE.md'].map((name) => folder + name),
);

/** Puts each section under the template's first heading that fits it, or else at the end. No box is ticked. */
export function fillTemplate(template: string, sections: readonly Section[]): string {
  const text = template.replaceAll('\r\n', '\n').replace(/^---\n.*?\n---\n/s, '');
  const left = new Set(sections);
  // A heading in a comment or a fence is no heading.
  const filled = text.replace(
    /<!--.*?-->|^```.*?^```|^(#{1,6} [^\n]+)/gms,
    (whole, heading: string | undefined) => {
      const section = heading && [...left].find(({ fits }) => fits?.test(heading));
      if (!section) return whole;
      left.delete(section);
      return `${heading}\n\n${section.text}\n`;
    },
  );
  return [filled.trim(), ...Array.from(left, (section) => `## ${section.heading}\n\n${section.text}`)]
    .filter(Boolean)
    .join('\n\n');
}
