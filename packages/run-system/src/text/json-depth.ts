/** Far below the depth at which copying or writing a value overflows the stack. */
const MAX_DEPTH = 100;

export const TOO_DEEP: string = `nested deeper than the limit of ${MAX_DEPTH} levels`;

export function isTooDeep(value: unknown, levels: number = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isTooDeep(child, levels - 1));
}
