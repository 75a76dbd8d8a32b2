/** Where and how a project keeps the plans, results and evidence of its tasks. */
export interface RecordKeeping {
  /** Holds `exec/plans`, `exec/results` and `exec/evidence`. */
  executionDir: string;
  /** Holds the register, if that is outside `.tasuki`. Runs write there while agents work. */
  registerDir?: string;
  /** The key that holds a document's metadata in its frontmatter. */
  frontmatterKey: string;
  /** The actor in the evidence of a command. */
  runner: string;
  /** Default: English. */
  wording?: ResultWording;
}

/** The headings of a result, without their numbers. */
export interface ResultWording {
  edit: Record<'summary' | 'files' | 'handOff' | 'approach', string>;
  review: Record<'grade' | 'rationale' | 'improvements' | 'approach' | 'decision', string>;
  /** For the note on a refused change, in a result that has no hand-off section. */
  refusal: string;
  /** Stands for an empty list. */
  none: string;
}
