import { singleLine } from '@tasuki/run-system';

/** One line in which nothing is read as Markdown or HTML. */
export function plainLine(text: string): string {
  return singleLine(text)
    .replace(/[\\`*_[\]<>&~|]|^[#+=-]/g, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

export function codeSpan(text: string): string {
  const line = text.replace(/[\r\n]+/g, ' ');
  const [ticks, pad] = [backticksFor(line, 1), line.includes('`') ? ' ' : ''];
  return `${ticks}${pad}${line}${pad}${ticks}`;
}

export function codeBlock(text: string, language = ''): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function backticksFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
