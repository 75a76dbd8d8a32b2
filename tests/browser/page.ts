import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { eventually, type CliProcess } from '@tasuki/test-kit';
import { chromium, type Browser, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];
/** Far off, so that no test depends on speed. */
const PATIENCE_MS = 60_000;

let browser: Browser | undefined;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', ...OFFLINE] });
});
afterAll(() => browser?.close());

/** Starts `tasuki ui` and opens its address. The test fails if the page throws, breaks its policy or asks another server. */
export async function openPage({
  start,
}: {
  start: (...args: string[]) => CliProcess;
}): Promise<{ page: Page; ui: CliProcess }> {
  const ui = start('ui');
  await eventually(() => ui.output.stdout.endsWith('\n'));
  const url = new URL(ui.output.stdout.trim());
  if (!browser) throw new Error('Chromium has not started');
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);

  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on(
    'console',
    (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => new URL(request.url()).origin !== url.origin && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url.href);
  return { page, ui };
}

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser'];
  const path = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((one) => existsSync(one));
  if (path) return path;
  throw new Error('The browser tests need chromium on the PATH. On Debian: apt-get install chromium');
}
