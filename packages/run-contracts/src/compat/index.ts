// The shapes that SpecDojo's old API passes between functions which now live in different packages.

export type * from './agents.ts';
export type * from './tasks.ts';
