import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll } from '@jest/globals';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';

function chromiumOnPath(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((file) => existsSync(file));
  if (!found) throw new Error('The browser tests need Chromium: put it on PATH, or set CHROMIUM_PATH.');
  return found;
}

function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM_PATH || chromiumOnPath(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}

/** One Chromium for the test file. Each page has cookies of its own, and closes with its test. */
export function useBrowser(): { newPage(options?: BrowserContextOptions): Promise<Page> } {
  let browser: Browser | undefined;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(() => Promise.all(browser?.contexts().map((context) => context.close()) ?? []));
  afterAll(async () => browser?.close());
  return { newPage: (options) => browser!.newPage({ locale: 'ko-KR', timezoneId: 'Asia/Seoul', ...options }) };
}
