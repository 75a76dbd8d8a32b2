import { effortSchema, permissionSchema, type Problem } from '@tasuki/run-contracts';
import { likelyName } from '@tasuki/run-system';
import type { AnyNode, Program } from 'acorn';
import { full } from 'acorn-walk';
import { problemAt, type SourceFile } from './syntax.ts';

// As in Claude Code, `meta` and the options of `agent()` may hold anything, and what is unknown is
// passed over. So a slip there gets a warning, and only when it is close to a word that is known.

/** By key: the words that its value may hold, or the keys of the objects in it. */
interface Vocabulary {
  readonly [key: string]: Vocabulary | readonly string[];
}

interface Slip {
  offset: number;
  typed: string;
  meant: string;
}

/** Finding a line means reading the source up to it, so the count has to be bounded. */
const MAX_WARNINGS = 100;

const META: Vocabulary = {
  name: [],
  description: [],
  title: [],
  whenToUse: [],
  phases: { title: [], detail: [], model: [] },
  permissions: permissionSchema.options,
  resultText: [],
};

const AGENT_OPTIONS: Vocabulary = {
  label: [],
  phase: [],
  schema: [],
  schemaRetries: [],
  model: [],
  effort: effortSchema.options,
  agentType: [],
  isolation: ['worktree'],
  disallowedTools: [],
  inputs: [],
  allow: permissionSchema.options,
};

/** Looks at `meta`, and at options that are written out in a call. */
export function findMisspellings(source: SourceFile, program: Program, meta: AnyNode | undefined): Problem[] {
  const slips = slipsIn(meta, META);
  full(program, (node) => {
    const isAgentCall =
      node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'agent';
    if (isAgentCall) for (const slip of slipsIn(node.arguments[1], AGENT_OPTIONS)) slips.push(slip);
  });
  return slips
    .slice(0, MAX_WARNINGS)
    .map(({ offset, typed, meant }) =>
      problemAt(source, offset, `"${typed}" is unknown here, and is ignored.`, `Did you mean "${meant}"?`),
    );
}

function slipsIn(node: AnyNode | null | undefined, known: Vocabulary | readonly string[]): Slip[] {
  if (node?.type === 'ArrayExpression') return node.elements.flatMap((item) => slipsIn(item, known));
  if (isWords(known)) return node?.type === 'Literal' ? slipOf(node, known) : [];
  if (node?.type !== 'ObjectExpression') return [];
  return node.properties.flatMap((property) => {
    if (property.type !== 'Property' || property.computed) return [];
    const name = wordOf(property.key);
    const inner = Object.hasOwn(known, name) ? known[name] : undefined;
    return inner ? slipsIn(property.value, inner) : slipOf(property.key, Object.keys(known));
  });
}

function slipOf(node: AnyNode, known: readonly string[]): Slip[] {
  const typed = wordOf(node);
  const meant = likelyName(typed, known);
  return meant === undefined || meant === typed ? [] : [{ offset: node.start, typed, meant }];
}

function wordOf(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : '';
}

function isWords(known: Vocabulary | readonly string[]): known is readonly string[] {
  return Array.isArray(known);
}
