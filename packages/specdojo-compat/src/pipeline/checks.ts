import type { Check } from '@tasuki/run-contracts';
import type { ExecDefaultsConfig } from '../types/agents.ts';
import { checkedDefaults, checkOf } from '@tasuki/specdojo/internal';

/** Throws for an id that is unknown or repeated. */
export function checksOf({ pipeline }: ExecDefaultsConfig): Check[] {
  checkedDefaults({ value: { pipeline }, locate: () => ({ file: 'exec-defaults.yaml' }) });
  return (pipeline?.parent_validations ?? []).map(checkOf);
}
