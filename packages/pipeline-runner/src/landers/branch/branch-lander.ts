import { PASS } from '@tasuki/run-contracts';
import type { BuiltInLander } from '../built-in-lander.ts';

/** Leaves checked work on its branch, for a person to review. */
export const branchLander: BuiltInLander = { id: 'branch', advance: async () => PASS };
