import type { Problem } from '@tasuki/run-contracts';
import type { AnyNode } from 'acorn';
import { BUILT_IN_NAMES, HOOK_NAMES } from '../global-names.ts';
import type { Script } from '../script.ts';
import { analyseScopes, memberName, walk } from './scopes.ts';
import { explainingSyntax, parseProgram, problemAt, toSourceFile } from './syntax.ts';

/** Finding a line means reading the source up to it, so the count has to be bounded. */
const MAX_NAMES = 100;
const NODE_NAMES = new Set(['require', 'module', 'process', 'fetch', 'Buffer', '__dirname', '__filename']);

/** Each name that would throw a `ReferenceError`, at its first use. */
export function findUndefinedNames(script: Script): Problem[] {
  const source = toSourceFile(script.source, script.file);
  const program = parseProgram(source);
  const known = new Set<string | undefined>([...BUILT_IN_NAMES, ...HOOK_NAMES, 'arguments']);
  const firstUses = new Map<string, number>();
  explainingSyntax(source, () => {
    const isGlobal = analyseScopes(program);
    walk(program, (node, path) => {
      known.add(nameVouchedFor(node));
      if (node.type !== 'Identifier' || path[1] === program.body[0]) return;
      if (!firstUses.has(node.name) && isGlobal(node.name, path)) firstUses.set(node.name, node.start);
    });
  });
  return [...firstUses]
    .filter(([name]) => !known.has(name))
    .slice(0, MAX_NAMES)
    .map(([name, offset]) => problemAt(source, offset, `\`${name}\` is not defined.`, hintFor(name)));
}

/** A script that tests `typeof x`, or sets `globalThis.x`, knows what it is doing with `x`. */
function nameVouchedFor(node: AnyNode): string | undefined {
  if (node.type === 'UnaryExpression' && node.operator === 'typeof' && node.argument.type === 'Identifier') {
    return node.argument.name;
  }
  if (node.type !== 'AssignmentExpression' || node.left.type !== 'MemberExpression') return undefined;
  const { object } = node.left;
  return object.type === 'Identifier' && object.name === 'globalThis' ? memberName(node.left) : undefined;
}

function hintFor(name: string): string {
  if (name === 'meta') return 'The body cannot read `meta`. Repeat the value in a constant.';
  if (NODE_NAMES.has(name)) return 'A script has no modules, files or network. Ask an agent() to do this.';
  return `Declare it, or use one of the script's globals: ${HOOK_NAMES.join(', ')}.`;
}
