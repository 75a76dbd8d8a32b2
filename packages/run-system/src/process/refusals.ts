import type { BlockReason, ProcessEnd, Refusal } from '@tasuki/run-contracts';

const REFUSED: Record<Refusal['key'], string> = {
  network: 'a connection to',
  read: 'a read of',
  write: 'a write to',
  env: 'the variable',
};

/** What the sandbox refused a command that failed. A command that passed did without it. */
export function refusalsOf(end: ProcessEnd): readonly Refusal[] {
  return end.kind === 'exited' && end.code !== 0 ? (end.refused ?? []) : [];
}

/** No repair can mend a refusal, so it blocks. `subject` is what ran, as in `the check "test"`. */
export function problemOfRefusals(subject: string, refused: readonly Refusal[]): BlockReason | undefined {
  if (refused.length === 0) return undefined;
  // In the reason, since every view shows that.
  const allow = `To allow that, add ${settingsThatAllow(refused)} to .tasuki/config.yaml.`;
  return {
    cause: 'sandbox',
    reason: `${subject} was stopped by the sandbox, which refused ${describeRefusals(refused)}. ${allow}`,
    hint: 'Allow it, or have the command do without. Then resume.',
  };
}

export function describeRefusals(refused: readonly Refusal[]): string {
  return refused.map(({ key, target }) => `${REFUSED[key]} ${target}`).join(', and ');
}

/** A line of YAML. */
export function settingsThatAllow(refused: readonly Refusal[]): string {
  const lists = [...new Set(refused.map(({ key }) => key))].map((name) => {
    const targets = refused
      .filter(({ key }) => key === name)
      .map(({ target, entry = target }) => JSON.stringify(entry));
    return `${name}: [${[...new Set(targets)].join(', ')}]`;
  });
  return `sandbox: { ${lists.join(', ')} }`;
}
