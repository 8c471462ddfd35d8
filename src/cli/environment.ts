import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { INestApplicationContext } from '@nestjs/common';
import type { Settings } from '../platform/settings.js';
import { loadSettings } from '../settings.js';
import { DemoHome } from './demo/home.js';

/** Fills `process.env`. The running demo wins over the environment, and the environment over `.env`. */
export function loadEnvironment(options: { demo?: boolean }): void {
  if (existsSync('.env')) process.loadEnvFile('.env');
  if (options.demo) Object.assign(process.env, new DemoHome().runningSettings());
}

/** Settings for a command that serves no requests: it needs no store key, and logs must not mix with its output. */
export function commandSettings(): Settings {
  return loadSettings({
    ...process.env,
    STORE_API_KEY: process.env.STORE_API_KEY || randomBytes(32).toString('hex'),
    LOG_LEVEL: process.env.LOG_LEVEL === 'debug' ? 'debug' : 'silent',
  });
}

/** Runs a one-off command's work against the configured database. */
export async function withConfiguredApp<T>(work: (app: INestApplicationContext) => Promise<T>): Promise<T> {
  const settings = commandSettings();
  const { withApp } = await import('../app.js');
  return withApp(settings, work);
}
