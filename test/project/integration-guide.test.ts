import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { beforeAll, expect, it } from '@jest/globals';
import { freePort } from '../../src/cli/launcher/index.js';
import { useStack } from '../support/index.js';

const webhooks = { STORE_WEBHOOK_URL: '', STORE_WEBHOOK_SECRET: `whsec_${randomBytes(32).toString('base64')}` };
beforeAll(async () => {
  webhooks.STORE_WEBHOOK_URL = `http://127.0.0.1:${await freePort()}/webhooks`;
});
// With background work running, as in the demo.
const stack = useStack({ settings: () => ({ ...webhooks, ROLE: 'all' }) });

it.each(['docs/integration.md', 'docs/sandbox.md'])('%s prints what its comments say', async (page) => {
  const program = [...readFileSync(page, 'utf8').matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join('\n');
  const promised = [...program.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)].map(([, line]) => line);
  await stack.gateway.setWebhookTarget({ baseUrl: stack.url(), deliver: 'auto' });

  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import=./scripts/typescript.js', '--input-type=module', '--eval', program],
    {
      env: { ...webhooks, TONGBO_URL: stack.url(), SANDBOX_URL: stack.sandbox.url, STORE_API_KEY: stack.storeKey },
      timeout: 50_000,
    },
  );
  expect(stdout.trim().split('\n')).toEqual(promised);
});
