import type { Problem } from '@tasuki/run-contracts';
import type { AnyNode, Program } from 'acorn';
import { CLOCK_HINT, describeClockBan } from '../clock-ban.ts';
import { analyseScopes, isFunction, memberName, walk, type Path } from './scopes.ts';
import { invalidScript, problemAt, type SourceFile } from './syntax.ts';

/** Finding a line means reading the source up to it, so the count has to be bounded. */
const MAX_WARNINGS = 100;
const CLOCK_FUNCTIONS = new Set(['Date', 'Date.now', 'Math.random']);

/** Throws for a clock call that the script is bound to reach, and returns warnings for the others. */
export function checkClockCalls(source: SourceFile, program: Program, refuseAll: boolean): Problem[] {
  const isGlobal = analyseScopes(program);
  const mentions = countMentions(program);
  const warnings: Problem[] = [];
  walk(program, (node, path) => {
    const call = asClockCall(node, (name) => isGlobal(name, path));
    if (!call) return;
    const problem = (): Problem => problemAt(source, node.start, describeClockBan(call), CLOCK_HINT);
    if (refuseAll || !mayBeSkipped(path, mentions)) throw invalidScript(problem());
    if (warnings.length < MAX_WARNINGS) warnings.push(problem());
  });
  return warnings;
}

function asClockCall(node: AnyNode, isGlobal: (name: string) => boolean): string | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return undefined;
  const name = globalName(node.callee, isGlobal);
  if (node.type === 'NewExpression')
    return name === 'Date' && node.arguments.length === 0 ? 'new Date()' : undefined;
  return name !== undefined && CLOCK_FUNCTIONS.has(name) ? `${name}()` : undefined;
}

/** `a.b.c`, if the expression is such a chain and `a` is a global. */
function globalName(node: AnyNode, isGlobal: (name: string) => boolean): string | undefined {
  if (node.type === 'Identifier') return isGlobal(node.name) ? node.name : undefined;
  const owner = node.type === 'MemberExpression' ? globalName(node.object, isGlobal) : undefined;
  if (owner === 'globalThis') return memberName(node);
  return owner && `${owner}.${memberName(node)}`;
}

function mayBeSkipped(path: Path, mentions: Map<string, number>): boolean {
  return path.some((node, depth) => {
    const parent = path[depth - 1];
    if (!parent) return false;
    return isBranchOf(parent, node) || (isFunction(node) && isUnused(node, parent, mentions));
  });
}

function isBranchOf(parent: AnyNode, child: AnyNode): boolean {
  switch (parent.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return child !== parent.test;
    case 'SwitchStatement':
      return child !== parent.discriminant;
    case 'TryStatement':
      return child !== parent.finalizer;
    case 'LogicalExpression':
    case 'AssignmentPattern':
      return child === parent.right;
    case 'AssignmentExpression':
      return child === parent.right && ['&&=', '||=', '??='].includes(parent.operator);
    default:
      return false;
  }
}

function isUnused(fn: AnyNode, parent: AnyNode, mentions: Map<string, number>): boolean {
  const mentionsOf = (id: AnyNode | null): number | undefined =>
    id?.type === 'Identifier' ? (mentions.get(id.name) ?? 0) : undefined;
  // A declaration mentions its own name once; a key does not.
  if (fn.type === 'FunctionDeclaration') return mentionsOf(fn.id) === 1;
  if (parent.type === 'VariableDeclarator') return mentionsOf(parent.id) === 1;
  if (parent.type === 'MethodDefinition' && parent.kind === 'constructor') return false;
  return 'key' in parent && mentionsOf(parent.key) === 0;
}

function countMentions(program: Program): Map<string, number> {
  const mentions = new Map<string, number>();
  walk(program, (node) => {
    const name = node.type === 'Identifier' ? node.name : memberName(node);
    if (name !== undefined) mentions.set(name, (mentions.get(name) ?? 0) + 1);
  });
  return mentions;
}
