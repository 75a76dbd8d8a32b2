import { Parser, type AnyNode, type Options } from 'acorn';

/** The part of acorn's parser that its plug-ins use, which its typings leave out. */
export interface OpenParser {
  start: number;
  parse(): AnyNode;
  nextToken(): void;
  parseStatement(context: null, topLevel: true, exports: object): AnyNode;
  raise(offset: number, message: string): never;
}

type Method = (...args: unknown[]) => unknown;

export const TOO_DEEP = 'The script is nested too deeply to read.';

const OPTIONS: Options = { ecmaVersion: 'latest', sourceType: 'module', allowReturnOutsideFunction: true };

/** Every recursion of the parser passes through one of these. The numbers weigh their use of the stack. */
const DEPTH_COSTS = {
  parseBindingAtom: 4,
  parseExprAtom: 4,
  parseExprOp: 3,
  parseMaybeAssign: 4,
  parseMaybeUnary: 4,
  parseStatement: 4,
  regexp_classContents: 4,
  regexp_disjunction: 4,
};
/** About 250 levels of brackets, or 1,000 operands in a row. */
const MAX_DEPTH = 3000;

/**
 * A parser that refuses deep nesting well before the stack runs out. Catching the overflow is not enough:
 * V8 aborts the whole process if it has to compile one of acorn's regular expressions at that moment.
 */
export function createParser(text: string): OpenParser {
  const parser = Reflect.construct(Parser, [OPTIONS, text]) as OpenParser;
  let depth = 0;
  for (const [name, cost] of Object.entries(DEPTH_COSTS)) {
    const method = Reflect.get(parser, name) as Method;
    Reflect.set(parser, name, (...args: unknown[]) => {
      depth += cost;
      if (depth > MAX_DEPTH) parser.raise(parser.start, TOO_DEEP);
      const result = method.apply(parser, args);
      depth -= cost;
      return result;
    });
  }
  return parser;
}
