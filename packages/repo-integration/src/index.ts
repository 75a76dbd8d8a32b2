export { readDiff } from './read-diff.ts';
export { openScratchWorktree, type ScratchWorktree } from './scratch-worktree.ts';
