import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';
import { ok, useStack } from '../support/index.js';

const stack = useStack();
const read = (path: string) => readFileSync(path, 'utf8');

it("the README's calls pay an order by card and points, hold it in escrow and book it", async () => {
  const [, script] = /^source \.tongbo\/demo\.env\n(.*?)^```/ms.exec(read('README.md'));
  const [pay, readLedger] = script.split('sleep 1;');
  const env = {
    PATH: process.env.PATH,
    TONGBO_URL: stack.url(),
    SANDBOX_URL: stack.sandbox.url,
    STORE_API_KEY: stack.storeKey,
    OPERATOR_TOKEN: (await stack.operator()).token,
  };
  const lastAnswerOf = async (commands: string, ORDER = '') => {
    const { stdout } = await promisify(execFile)('bash', ['-ec', commands], { env: { ...env, ORDER } });
    return JSON.parse(stdout.trim().split('\n').at(-1));
  };

  const order = await lastAnswerOf(pay);
  await stack.relayEvents();
  const entries = await lastAnswerOf(pay.match(/^json\(\).*\n/m)[0] + readLedger, order.orderNo);

  expect(order).toMatchObject({ status: 'PAID', pointAmount: 3000, escrow: [{ status: 'HELD', amount: 30_000 }] });
  expect(entries.data[0].lines).toContainEqual({ account: 'escrow_held', debit: 0, credit: 30_000 });
});

it('the Korean README has the same commands and links', () => {
  const essentials = (page: string) => ({
    commands: read(page)
      .match(/^```sh\n.*?^```/gms)
      .map((block) => block.replace(/ *# .*/g, '')),
    links: read(page).match(/(?<=\]\()(?!README)[^)]+/g),
  });

  expect(essentials('README.ko.md')).toEqual(essentials('README.md'));
});

it('every alert has a runbook entry, and the alerts and the dashboard watch metrics that exist', async () => {
  const { token } = await stack.operator();
  const metrics = await ok(stack.anonymous.get('/metrics', { headers: { authorization: `Bearer ${token}` } }));
  const rules = read('ops/alerts.yml');

  expect(read('docs/runbook.md').match(/(?<=^## ).+/gm)).toEqual(rules.match(/(?<=alert: )\w+/g));
  const panels = JSON.stringify(JSON.parse(read('ops/dashboard.json')).panels);
  for (const name of [...rules.match(/tongbo_\w+/g), ...panels.match(/tongbo_\w+/g)])
    expect(metrics).toContain(`# TYPE ${name.replace(/_bucket$/, '')} `);
});

it('every link between the pages leads somewhere', () => {
  const pages = [
    ...readdirSync('.').filter((name) => name.endsWith('.md')),
    ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? join('docs', name) : [])),
  ];
  const anchorsOf = (page: string) =>
    read(page)
      .match(/(?<=^#+ ).+/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );

  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page} ${link}`;
    }),
  );

  expect(broken).toEqual([]);
});
