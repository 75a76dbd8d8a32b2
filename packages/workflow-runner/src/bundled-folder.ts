import { fileURLToPath } from 'node:url';

/** This path holds from src/, from dist/ and from the CLI's bundle, so this file stays at the top. */
export const BUNDLED_FOLDER: string = fileURLToPath(new URL('../workflows', import.meta.url));
