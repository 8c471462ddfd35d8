import { mkdtemp, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll } from '@jest/globals';
import { demoEnv, tongbo } from '../support/cli.js';

/** A fresh demo for the tests of one file, in a folder that they may use too. */
export function useDemo(settings: NodeJS.ProcessEnv = {}) {
  const demo = { folder: '', env: {} as Record<string, string> };
  let running: ReturnType<typeof tongbo>;

  beforeAll(async () => {
    demo.folder = await mkdtemp(join(tmpdir(), 'tongbo-contract-'));
    const command = [process.execPath, resolve('dist/cli/main.js')];
    running = tongbo(['demo'], { cwd: demo.folder, command, env: { HOME: homedir(), PORT: '0', ...settings } });
    await running.prints(/Ctrl-C/);
    demo.env = demoEnv(demo.folder);
  }, 300_000);

  afterAll(async () => {
    await running.stop();
    await rm(demo.folder, { recursive: true, force: true });
  });
  return demo;
}
