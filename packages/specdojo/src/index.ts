export { openSpecDojoProject } from './reader/open.ts';
