import type { Project } from '@tasuki/run-options';
import { specDojoVoice } from './specdojo-voice.ts';
import { tasukiVoice } from './tasuki-voice.ts';
import type { Voice } from './voice.ts';

const VOICES: Record<Project['voice'], Voice> = { tasuki: tasukiVoice, specdojo: specDojoVoice };

export function voiceFor({ voice }: Pick<Project, 'voice'>): Voice {
  return VOICES[voice];
}

/** With `--json` stdout holds one value and nothing else, in any project. */
export function voiceForOutput(project: Pick<Project, 'voice'>, json: boolean | undefined): Voice {
  return json ? tasukiVoice : voiceFor(project);
}
