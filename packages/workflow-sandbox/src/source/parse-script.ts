import type { Program } from 'acorn';
import { full } from 'acorn-walk';
import { MAX_SCRIPT_BYTES, MEGABYTE } from '../limits.ts';
import type { Script, ScriptMeta } from '../script.ts';
import { checkClockCalls } from './clock-calls.ts';
import { evaluateMeta, findMetaLiteral } from './meta.ts';
import { findMisspellings } from './misspellings.ts';
import {
  explainingSyntax,
  invalidScript,
  parseFirstStatement,
  parseProgram,
  problemAt,
  toSourceFile,
  type SourceFile,
} from './syntax.ts';

/**
 * Checks a script without running it, and throws `invalid_script` for the first fault.
 * An `inline` script is refused for any clock call, even one that might never be reached.
 */
export function parseScript(
  source: string,
  file: string,
  { inline = false }: { inline?: boolean } = {},
): Script {
  const input = admit(source, file);
  const program = parseProgram(input);
  return explainingSyntax(input, () => {
    refuseImports(input, program);
    const meta = evaluateMeta(input, program.body[0]);
    refuseOtherExports(input, program);
    const warnings = [
      ...checkClockCalls(input, program, inline),
      ...findMisspellings(input, program, findMetaLiteral(program.body[0])),
    ];
    return { file, source, meta, warnings };
  });
}

/** Reads only the first statement, so that a saved script with a broken body is still found by its name. */
export function readMeta(source: string, file: string): ScriptMeta {
  const input = admit(source, file);
  const statement = parseFirstStatement(input);
  return explainingSyntax(input, () => evaluateMeta(input, statement));
}

function admit(source: string, file: string): SourceFile {
  if (Buffer.byteLength(source) <= MAX_SCRIPT_BYTES) return toSourceFile(source, file);
  throw invalidScript({
    message: `The script is larger than ${MAX_SCRIPT_BYTES / MEGABYTE} MB.`,
    hint: 'Pass large data in through `args`, or let an agent read it from a file.',
    location: { file },
  });
}

function refuseImports(source: SourceFile, program: Program): void {
  full(program, (node) => {
    const isImportMeta = node.type === 'MetaProperty' && node.meta.name === 'import';
    if (!isImportMeta && node.type !== 'ImportDeclaration' && node.type !== 'ImportExpression') return;
    const hint = 'Ask an agent() to read files or run commands, and call another script with workflow().';
    throw invalidScript(problemAt(source, node.start, 'A workflow script cannot use `import`.', hint));
  });
}

function refuseOtherExports(source: SourceFile, program: Program): void {
  const extra = program.body.slice(1).find((statement) => statement.type.startsWith('Export'));
  if (!extra) return;
  const hint = 'Write the code at the top level, and give the result with `return`.';
  throw invalidScript(problemAt(source, extra.start, 'A workflow script exports only `meta`.', hint));
}
