import { evidenceGate, recordPathsOf } from '@tasuki/pipeline-runner';
import type { PipelineExtensions } from '@tasuki/run-contracts';
import type { Layout } from '../reader/config.ts';
import { approvalGate } from './gates/approval-gate.ts';
import { outcomeGates } from './gates/outcome-gates.ts';
import { resultGate } from './gates/result-gate.ts';
import { blocksStrictly } from './gates/strict-evidence.ts';
import { findForeignRun } from './takeover/foreign-run.ts';
import { taskLayout } from './task-layout.ts';
import { TrackedRecords } from './tracked-records.ts';
import { REASONS } from './wording.ts';

/** How SpecDojo runs a task, through the pipeline's ports. */
export function pipelineExtensions(layout: Layout): PipelineExtensions {
  return {
    gates: [evidenceGate(blocksStrictly), ...outcomeGates, resultGate, approvalGate],
    openRecords: (context) => {
      const paths = recordPathsOf(context, context.checkpoint());
      return paths && new TrackedRecords(context, paths);
    },
    findForeignRun,
    layout: taskLayout(layout),
    wording: REASONS,
  };
}
