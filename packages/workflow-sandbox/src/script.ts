import type { JsonObject, Problem } from '@tasuki/run-contracts';

/** The literal that opens a script. Other fields are kept as written. */
export interface ScriptMeta extends JsonObject {
  name: string;
  description: string;
}

/** A script that has passed the checks. */
export interface Script {
  file: string;
  source: string;
  meta: ScriptMeta;
  warnings: Problem[];
}
