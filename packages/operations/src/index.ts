export { openProject } from './open-project.ts';
