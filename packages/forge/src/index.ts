export type { ForgeAddress } from './address.ts';
export type * from './forge.ts';
export { openForge, type ForgeOptions, type OpenedForge } from './open-forge.ts';
