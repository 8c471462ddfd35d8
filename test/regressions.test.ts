/** Faults that the chaos suite has found, each in its shortest form. */
import { randomBytes } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { migrate } from '../src/app.js';
import { loadSettings } from '../src/platform/settings.js';
import { unique, useStack } from './support/index.js';

const stack = useStack();

it('signs in with a password that MySQL has not seen since it started', async () => {
  const url = new URL(stack.databaseUrl);
  [url.username, url.password] = [unique('user'), randomBytes(16).toString('hex')];
  await stack.sql('CREATE USER ? IDENTIFIED BY ?', [url.username, url.password]);
  try {
    await stack.sql('GRANT ALL ON ??.* TO ?', [url.pathname.slice(1), url.username]);
    expect(await migrate(loadSettings({ ...stack.env, DATABASE_URL: url.href }))).toEqual([]);
  } finally {
    await stack.sql('DROP USER ?', [url.username]);
  }
});
