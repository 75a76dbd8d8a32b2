/** Set by the host, and shared by a script and its children. */
export const tokens: { total: number | null; spent: number } = { total: null, spent: 0 };

export function createBudget(): object {
  const { total } = tokens;
  return Object.freeze({
    total,
    spent: (): number => tokens.spent,
    remaining: (): number => (total === null ? Infinity : Math.max(0, total - tokens.spent)),
  });
}
