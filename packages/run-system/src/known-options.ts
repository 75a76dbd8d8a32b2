import { refuse } from '@tasuki/run-contracts';
import { likelyName } from './likely-name.ts';

/** Every key of `Options`, so that the compiler keeps the list whole. An `internal` one is never suggested. */
export type KnownOptions<Options> = Readonly<Record<keyof Options, true | 'internal'>>;

/**
 * Throws `invalid_input` for an option that `taker` would ignore, since that may be a cap which the
 * caller relies on. An option that is `undefined` counts as left out.
 */
export function refuseUnknownOptions<Options extends object>(
  taker: string,
  options: Options,
  known: KnownOptions<NoInfer<Options>>,
): void {
  const [unknown] =
    Object.entries(options).find(([name, value]) => value !== undefined && !Object.hasOwn(known, name)) ?? [];
  if (unknown === undefined) return;
  const names = Object.entries(known).flatMap(([name, use]) => (use === true ? name : []));
  const likely =
    likelyName(unknown, names) ?? names.find((name) => name.startsWith(unknown) || unknown.startsWith(name));
  refuse(
    `${taker} has no option "${unknown}"${likely === undefined ? '' : `. Did you mean "${likely}"?`}`,
    `Its options are: ${names.join(', ')}.`,
  );
}
