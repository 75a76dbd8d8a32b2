import { join } from 'node:path';
import type { JsonValue } from '@tasuki/run-contracts';

/** Where a project's register is, and how its files are written. */
export interface RegisterSettings {
  dir: string;
  /** Holds the logs of risks, issues, change requests and decisions. */
  logsDir: string;
  /** An IANA name. Dates are shown in it. */
  timeZone: string;
  resumesFailedExecutor: boolean;
  /** Whether a run in a worktree commits its item's moves. If not, they stay in the user's checkout. */
  commitsMoves: boolean;
  /** Whether the folder of views ignores itself in git. */
  ignoresViews: boolean;
  /** Whether other tools keep fields beside an item's. If not, an unknown one is a slip. */
  sharesKey: boolean;
  /** What a new item's fields start with, given its file's name without `.md`. */
  newItemFields: (name: string) => Record<string, JsonValue>;
  /** What closing an item sets, besides its status. */
  closedItemFields: Record<string, string>;
  /** What the view of that name starts with. */
  viewHead: (name: string) => string;
  wording: { columns: readonly string[]; sections: { description: string; conditions: string } };
}

const COLUMNS = 'ID Status Title Description Type Priority Owner Registered Due Completed Conclusion File';

export function ownRegister(dir: string): RegisterSettings {
  return {
    dir,
    logsDir: join(dir, 'generated'),
    timeZone: 'UTC',
    resumesFailedExecutor: true,
    commitsMoves: false,
    ignoresViews: true,
    sharesKey: false,
    newItemFields: () => ({ version: 1 }),
    closedItemFields: {},
    viewHead: () => '',
    wording: { columns: COLUMNS.split(' '), sections: { description: 'Summary', conditions: 'Done when' } },
  };
}
