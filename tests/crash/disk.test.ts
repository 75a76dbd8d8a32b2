import { expect, inject, test } from 'vitest';
import { specDojoScene, strikeAndResume, taskScene, workflowScene } from '../faults/disk-scenes.ts';
import { fullDisk, skipWithoutNamespace } from '../faults/disk.ts';

const SCENES = { workflow: workflowScene, task: taskScene, 'SpecDojo task': specDojoScene };

test.for(['workflow', 'task', 'SpecDojo task'] as const)(
  'a %s survives a disk that fills at any point, and pays for nothing twice',
  { timeout: 3_600_000 },
  async (name, context) => {
    skipWithoutNamespace(context);
    const stride = inject('crashStride');
    const codes = new Set<number | null>();
    for (let at = Math.ceil(stride / 2); ; at += stride) {
      const run = await strikeAndResume(SCENES[name], fullDisk(at % 5), at);
      if (!run) break;
      expect(run.finished, run.story).toEqual(SCENES[name].finished);
      codes.add(run.code);
    }
    expect(codes).toContain(1);
  },
);
