import type { HostOptions, ScriptToApprove } from '@tasuki/workflow-tool';
import { oneLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import type { Keyboard } from './keyboard.ts';

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const INVISIBLE = /(?!\t)[\p{Cc}\p{Cf}]/gu;

/** Asks about one script at a time, since background runs may come to their children at once. */
export function askingApproval({ tell }: Session, keyboard: Keyboard): NonNullable<HostOptions['approve']> {
  let last = Promise.resolve(false);
  const ask = async (script: ScriptToApprove, signal?: AbortSignal): Promise<boolean> => {
    tell(describeScript(script));
    const answer = await keyboard.ask('Run it? [y/N]', signal);
    if (answer === undefined && !signal?.aborted)
      tell('No answer came. To run scripts without being asked, add --yes.');
    return /^\s*y(es)?\s*$/i.test(answer ?? '');
  };
  return (script, signal) => (last = last.then(() => ask(script, signal)));
}

/** Lines break where JavaScript breaks them and nothing is dropped, so no code can pass for a comment. */
function describeScript({ name, file, source, allow }: ScriptToApprove): string {
  const lines = source
    .trimEnd()
    .split(LINE_END)
    .map((line, index) => `${String(index + 1).padStart(4)} | ${line.replace(INVISIBLE, spellOut)}`);
  const permissions = ['read', ...allow].join(', ');
  return [
    `The model wants to run "${oneLine(name)}" (${shortPath(file)}):`,
    ...lines,
    `Permissions: ${permissions}.`,
  ].join('\n');
}

function spellOut(character: string): string {
  return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
}
