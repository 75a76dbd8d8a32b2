/** Code is matched too, since a comment in it is shown. One that is never closed hides all that follows. */
const CODE_OR_COMMENT = /^(`{3,}(?=[^`\n]*\n)|~{3,}).*?^\1|`[^`\n]*`|(<!--.*?-->|^<!--.*)/gms;

/** A forge's page does not show them, so whoever vouches for the text there has not read them. */
export function withoutHtmlComments(markdown: string): string {
  return markdown.replace(CODE_OR_COMMENT, (whole, _fence, comment?: string) => (comment ? '' : whole));
}
