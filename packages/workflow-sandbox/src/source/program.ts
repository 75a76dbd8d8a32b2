import type { Program as Tree } from 'acorn';
import { simple } from 'acorn-walk';
import type { Program } from '../protocol.ts';
import type { Script } from '../script.ts';
import { parseProgram, toSourceFile } from './syntax.ts';

type Insertion = [offset: number, text: string];

/** QuickJS notes its line only at an instruction that can throw. This is one that never does. */
const LINE_MARK = '"".line;';

/** Takes `meta` out of a checked script, and marks its loops so that a runaway one can be named by its line. */
export function toProgram({ file, source, meta }: Script): Program {
  const input = toSourceFile(source, file);
  const tree = parseProgram(input);
  let copiedTo = tree.body[0]?.end ?? 0;
  let body = input.text.slice(0, copiedTo).replace(/[^\n]/g, '');
  for (const [offset, text] of markLoops(tree)) {
    body += input.text.slice(copiedTo, offset) + text;
    copiedTo = offset;
  }
  return { name: meta.name, file, body: body + input.text.slice(copiedTo) };
}

function markLoops(tree: Tree): Insertion[] {
  const insertions: Insertion[] = [];
  const mark = ({ body }: { body: { start: number; end: number } }): void => {
    insertions.push([body.start, `{${LINE_MARK}`], [body.end, '}']);
  };
  simple(tree, { WhileStatement: mark, DoWhileStatement: mark, ForStatement: mark });
  return insertions.sort(([a], [b]) => a - b);
}
