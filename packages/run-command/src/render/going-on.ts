import type { Project } from '@tasuki/run-options';
import type { Session } from '../session.ts';
import { commandLine } from './text.ts';

/** Words the advice to run `tasuki exec` with these words. */
export type GoOn = (...words: string[]) => string;

/** The command keeps the folder and the project that the user chose, so that it can be pasted. */
export function goingOn({ invocation }: Session, { choiceFlags }: Pick<Project, 'choiceFlags'>): GoOn {
  return (...words) => `To go on: ${commandLine([...invocation, 'exec', ...words, ...choiceFlags])}`;
}
