import { TasukiError, type Problem } from '@tasuki/run-contracts';
import { getLineInfo, type AnyNode, type Program } from 'acorn';
import { createParser, TOO_DEEP } from './bounded-parser.ts';

export interface SourceFile {
  file: string;
  text: string;
}

interface AcornError extends SyntaxError {
  pos: number;
}

/** TypeScript shows itself by the token that the parser stopped at, or by how the line begins. */
const TYPESCRIPT_TOKEN = /^(?:\??:|!|(?:as|satisfies|implements)\b|<\w)/;
const TYPESCRIPT_LINE = /^\s*(?:export\s+)?(?:interface|type|enum|declare|namespace|abstract)\s+\w/;

export function toSourceFile(source: string, file: string): SourceFile {
  return { file, text: source.replace(/^\uFEFF/, '') };
}

export function parseProgram(source: SourceFile): Program {
  return explainingSyntax(source, () => createParser(source.text).parse() as Program);
}

export function parseFirstStatement(source: SourceFile): AnyNode | undefined {
  const { text } = source;
  return explainingSyntax(source, () => {
    try {
      return firstStatementOf(text);
    } catch (error) {
      // The parser reads one token ahead, so the fault may lie on a line after the statement.
      const statement = tryFirstStatementOf(
        text.slice(0, text.lastIndexOf('\n', (error as AcornError).pos) + 1),
      );
      if (!statement) throw error;
      return statement;
    }
  });
}

function firstStatementOf(text: string): AnyNode | undefined {
  const parser = createParser(text);
  parser.nextToken();
  return parser.start < text.length
    ? parser.parseStatement(null, true, Object.create(null) as object)
    : undefined;
}

function tryFirstStatementOf(text: string): AnyNode | undefined {
  try {
    return firstStatementOf(text);
  } catch {
    return undefined;
  }
}

/** Runs a pass over the source or its tree, and turns its failure into an error for the author. */
export function explainingSyntax<T>(source: SourceFile, pass: () => T): T {
  try {
    return pass();
  } catch (error) {
    if (error instanceof RangeError) throw invalidScript(tooDeep(source, 0));
    if (error instanceof SyntaxError && 'pos' in error)
      throw invalidScript(explain(source, error as AcornError));
    throw error;
  }
}

export function problemAt(
  { file, text }: SourceFile,
  offset: number,
  message: string,
  hint: string,
): Problem {
  const { line, column } = getLineInfo(text, offset);
  return { message, hint, location: { file, line, column: column + 1 } };
}

export function invalidScript({ message, hint, location }: Problem): TasukiError {
  return new TasukiError('invalid_script', message, { hint, location });
}

function explain(source: SourceFile, { message, pos }: AcornError): Problem {
  if (message.startsWith(TOO_DEEP)) return tooDeep(source, pos);
  const hint = looksLikeTypeScript(source.text, pos)
    ? 'Workflow scripts are plain JavaScript. If this is TypeScript, remove the types.'
    : 'Correct the JavaScript here. A bracket or quote left open earlier can also cause this.';
  return problemAt(source, pos, `Syntax error: ${message.replace(/ \(\d+:\d+\)$/, '')}.`, hint);
}

function looksLikeTypeScript(text: string, offset: number): boolean {
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  return TYPESCRIPT_TOKEN.test(text.slice(offset)) || TYPESCRIPT_LINE.test(text.slice(lineStart));
}

function tooDeep(source: SourceFile, offset: number): Problem {
  const hint = 'Split the expression, or pass large data in through `args`.';
  return problemAt(source, offset, TOO_DEEP, hint);
}
