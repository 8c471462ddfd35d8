import { EventEmitter, on } from 'node:events';
import { expect, it } from '@jest/globals';
import { rehearse } from '../../src/cli/rehearse/index.js';
import { useBrowser } from '../support/browser.js';
import { useStack } from '../support/index.js';

const browser = useBrowser();
const stack = useStack({ settings: { ROLE: 'all' }, credentials: { tossSecretKey: 'test_gsk_widget' } });

it.each(['toss', 'portone'])(
  'guides a person through the windows of %s, who may leave one or skip it',
  async (gateway) => {
    const page = await browser.newPage();
    const terminal = new EventEmitter();
    const lines = on(terminal, 'line', { close: ['end'] });
    const options = { gateway, hasTerminal: true, port: 0, taxFree: false, signal: new AbortController().signal };
    const server = { url: stack.url(), app: stack.app(), close: null };
    const report = rehearse(server, { ...options, say: (line) => terminal.emit('line', line) }).finally(() =>
      terminal.emit('end'),
    );
    const pass = async (action: string) => {
      await page.locator('#pay button, button[data-opening]').click();
      await page.locator(`button[value=${action}]`).click();
      await page.waitForURL((url) => url.origin !== stack.sandbox.url, { waitUntil: 'commit' });
    };

    for await (const [line] of lines) {
      const [, instruction, link] = />> (.+)\n\s+(\S+)/.exec(line) ?? [];
      if (!link) continue;
      await page.goto(link);
      if (instruction.includes('in parts')) await pass('quit');
      await (instruction.includes('by card') ? pass('pay') : page.getByText('skip this one').click());
    }

    const { ok, steps } = await report;
    expect(steps.filter(({ found }) => found === 'You skipped it.').map(({ name }) => name)).toEqual([
      'transfer',
      'account',
    ]);
    expect(steps.filter(({ status }) => status === 'failed')).toEqual([]);
    expect(steps).toContainEqual(expect.objectContaining({ name: 'cancels.repeated-confirm', status: 'ok' }));
    expect(ok).toBe(true);
  },
);
