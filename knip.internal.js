// An internal entry has no user outside this workspace, so each of its exports needs one inside.
// knip cannot check one entry of a package and spare another, so this is a run of its own.
import config from './knip.config.js';

const include = ['exports', 'types'];

export default {
  ...config,
  include,
  includeEntryExports: true,
  ignoreIssues: { '!packages/*/src/internal.ts': include },
};
