import {
  rejectIf,
  type BlockReason,
  type Change,
  type Evidence,
  type Gate,
  type GateContext,
} from '@tasuki/run-contracts';
import { fromFolder } from '../../workspaces/names.ts';
import { coverageGap, owedTargets } from './coverage.ts';

/** Whether something that the executor says of a command keeps its work from landing. */
export type ValidationTest = (validation: Evidence['validations'][number], context: GateContext) => boolean;

/** Holds the executor's own account against its work. */
export function evidenceGate(blocks: ValidationTest = ({ status }) => status === 'failed'): Gate {
  return {
    id: 'evidence',
    beforeCommit: true,
    judge: async (change, context) => rejectIf(gapIn(change, context) ?? failuresIn(context, blocks)),
  };
}

function gapIn({ files, leftOut }: Change, context: GateContext): BlockReason | undefined {
  // Git names a file from the top, and an agent may name it from its own folder.
  const names = [...files, ...leftOut].flatMap((path) => [path, fromFolder(context.settings, path)]);
  const gap = coverageGap(owedTargets(context), context.checkpoint().evidence?.targetCoverage ?? [], names);
  return gap === undefined ? undefined : { cause: 'agent', reason: `resumed executor ${gap}` };
}

function failuresIn(context: GateContext, blocks: ValidationTest): BlockReason | undefined {
  // Where the runner has the same command as a check, the runner's result counts.
  const checked = new Set(context.settings.checks.map(({ command }) => command.trim()));
  const failed = (context.checkpoint().evidence?.validations ?? []).filter(
    (validation) => !checked.has(validation.command) && blocks(validation, context),
  );
  if (failed.length === 0) return undefined;
  return {
    cause: 'agent',
    reason: context.wording.failedValidations(failed.map(({ command }) => command)),
    hint: 'Resuming asks the agent to mend it.',
    detail: failed.map(({ command, summary }) => `${command}: ${summary}`).join('\n'),
  };
}
