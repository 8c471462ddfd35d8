import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { rehearse } from '../../src/cli/rehearse/index.js';
import { tongbo } from '../support/cli.js';
import { useStack, type Json } from '../support/index.js';

const stack = useStack({ settings: { ROLE: 'all', JOB_POLL_MS: 200 } });
// The rehearsal waits in real time.
stack.clock.now = () => new Date();

const cwd = mkdtempSync(join(tmpdir(), 'tongbo-rehearsal-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const sendWebhooks = () => stack.gateway.setWebhookTarget({ baseUrl: stack.url(), deliver: 'auto' });

async function run(gateway: string, options = {}) {
  const server = { url: stack.url(), app: stack.app(), close: null };
  const defaults = { hasTerminal: false, port: 0, taxFree: true, signal: new AbortController().signal, say() {} };
  const report = await rehearse(server, { gateway, ...defaults, ...options });
  return {
    ...report,
    answers: Object.fromEntries(report.behaviours.map(({ id, answer }) => [id, answer])),
    failures: report.steps.filter(({ status }) => status === 'failed').map(({ name, found }) => `${name}: ${found}`),
  };
}

const held = async () => (await stack.gateway.orders()).data.filter(({ net }) => net !== 0);

const SHARED = {
  echoesCancelReasons: true,
  honoursIdempotencyKeys: true,
  honoursBalanceGuard: true,
  replaysRefusals: true,
  replaysServerErrors: false,
  listsNewestFirst: false,
  reissuesCashReceipts: true,
};

/** What the sandbox does while no switch is moved. */
const USUAL = {
  toss: {
    ...SHARED,
    needsConfirm: true,
    showsUnapproved: true,
    wrongAmountCode: 'INVALID_REQUEST',
    declineAborts: true,
    reusesFailedOrderId: true,
    reusesPaidOrderId: false,
    apiVersion: '2024-06-01',
    language: 'header',
    emptiedStatus: 'PARTIAL_CANCELED',
    negativeCancelRows: false,
    feeBps: 200,
    sumsFees: true,
    payoutDays: 3,
    flagsEscrow: true,
    listsUnpaidRows: false,
  },
  portone: {
    ...SHARED,
    needsConfirm: false,
    confirmStaysOpen: null,
    provider: 'TOSSPAYMENTS',
    emptiedStatus: 'CANCELLED',
    fromInclusive: true,
    untilInclusive: true,
    numbersReceipts: true,
    closedStatus: 'FAILED',
    abandonedStatus: null,
  },
};

/** Switches, and every answer that they must change. */
type Case = [Json, Json];

const BOTH: Case[] = [
  [{ replayRefusals: false }, { replaysRefusals: false }],
  [{ replayServerErrors: true }, { replaysServerErrors: true }],
  [{ ignoreBalanceGuard: true }, { honoursBalanceGuard: false, replaysRefusals: null }],
  [{ ignoreIdempotencyKeys: true }, { honoursIdempotencyKeys: false, replaysRefusals: false }],
  [{ echoCancelReasons: false }, { echoesCancelReasons: false }],
  [{ listNewestFirst: true }, { listsNewestFirst: true }],
  [{ reissueCashReceipts: false }, { reissuesCashReceipts: false }],
];

const LAPSING = { portoneManualConfirm: true, portoneConfirmWindowMs: 900 };
const LAPSED = { needsConfirm: true, confirmStaysOpen: false };

const CASES: Record<string, Case[]> = {
  toss: [
    ...BOTH,
    [{ tossShowsUnapproved: false }, { showsUnapproved: false, declineAborts: null }],
    [{ tossDeclineAborts: false }, { declineAborts: false }],
    [{ tossReusesFailedOrderId: false }, { reusesFailedOrderId: false }],
    [{ tossReusesPaidOrderId: true }, { reusesPaidOrderId: true }],
    // These change only how a reply is written, so they share their runs.
    [
      {
        tossLanguage: 'korean',
        tossNegativeCancelRows: true,
        tossFeeBps: 330,
        tossFlagsEscrow: false,
        tossWrongAmountCode: 'AMOUNT_DIFFERS',
      },
      {
        language: 'korean',
        negativeCancelRows: true,
        feeBps: 330,
        flagsEscrow: false,
        wrongAmountCode: 'AMOUNT_DIFFERS',
      },
    ],
    [
      {
        tossLanguage: 'english',
        tossListsUnpaidRows: true,
        tossPayoutDays: 7,
        tossSumsFees: false,
        tossApiVersion: '2022-06-08',
      },
      { language: 'english', listsUnpaidRows: true, payoutDays: 7, sumsFees: false, apiVersion: '2022-06-08' },
    ],
  ],
  portone: [
    ...BOTH,
    [{ portoneManualConfirm: true }, { needsConfirm: true, confirmStaysOpen: true }],
    [LAPSING, { ...LAPSED, abandonedStatus: 'READY' }],
    [
      { ...LAPSING, portoneAbandonedStatus: 'FAILED' },
      { ...LAPSED, abandonedStatus: 'FAILED' },
    ],
    [
      {
        portoneClosedStatus: 'CANCELLED',
        portoneFromInclusive: false,
        portoneProvider: 'kcp',
        portoneNumbersReceipts: false,
      },
      { closedStatus: 'CANCELLED', fromInclusive: false, provider: 'KCP_V2', numbersReceipts: false },
    ],
    [
      {
        portoneClosedStatus: 'VIRTUAL_ACCOUNT_ISSUED',
        portoneUntilInclusive: false,
        portoneEmptiedStatus: 'PARTIAL_CANCELLED',
      },
      { closedStatus: 'VIRTUAL_ACCOUNT_ISSUED', untilInclusive: false, emptiedStatus: 'PARTIAL_CANCELLED' },
    ],
  ],
};

describe.each(['toss', 'portone'])('the rehearsal with %s', (gateway) => {
  it.each(CASES[gateway])('under %j names that behaviour, and no other', async (switches, changed) => {
    await stack.gateway.setSwitches(switches);

    const { failures, answers } = await run(gateway);

    expect(failures).toEqual([]);
    expect(answers).toEqual({ ...USUAL[gateway], ...changed });
    expect(await held()).toEqual([]);
  });
});

it('as a command, runs by itself against the sandbox, and writes a report that can be passed on', async () => {
  await sendWebhooks();
  const env = { ...stack.env, PUBLIC_URL: stack.url() };

  const { code, stdout } = await tongbo(['rehearse', '--gateway', 'toss', '--json'], { cwd, env }).exited;

  const { steps, behaviours } = JSON.parse(stdout);
  expect(steps.filter(({ status }) => status !== 'ok')).toEqual([]);
  expect(Object.fromEntries(behaviours.map(({ id, answer }) => [id, answer]))).toEqual(USUAL.toss);
  expect(code).toBe(0);
  const report = readFileSync(join(cwd, 'rehearsal-toss.md'), 'utf8');
  expect(report).toContain('| reusesFailedOrderId | Can an order id be used again after a failed attempt? | yes |');
  for (const secret of [
    ...Object.values(stack.sandbox.credentials).filter(Boolean),
    stack.storeKey,
    '/pay/',
    'example.com',
    '01000000000',
  ]) {
    expect(report + stdout).not.toContain(secret);
  }
});

it("fails on a refund that the gateway refuses, keeps the gateway's words out, and still returns the money", async () => {
  await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse' });

  const report = await run('toss');

  expect(report).toMatchObject({
    ok: false,
    failures: ['hosted: Tongbo answered REFUND_REFUSED (NOT_CANCELABLE_PAYMENT).'],
  });
  expect(JSON.stringify(report)).not.toContain('told to refuse');
  expect(await held()).toEqual([]);
});

it('returns the money when it is interrupted', async () => {
  const stop = new AbortController();

  const { failures } = await run('toss', {
    signal: stop.signal,
    say: (line) => line.includes('cancels.adopt') && stop.abort(),
  });

  expect(failures).toEqual([expect.stringContaining('stopped before its end')]);
  expect(await held()).toEqual([]);
});

it('refuses live keys, and a channel that has taken a live payment, before it makes an order', async () => {
  const live = { ...stack.env, PAYMENT_MODE: 'live', TOSS_SECRET_KEY: 'live_sk_1', TOSS_CLIENT_KEY: '' };
  const orders = await stack.sql('SELECT COUNT(*) FROM orders');
  await stack.gateway.pay({ gateway: 'portone', orderId: 'somebody-else', amount: 1000, channelType: 'LIVE' });

  const command = await tongbo(['rehearse', '--gateway', 'toss'], { cwd, env: live }).exited;

  expect(command).toMatchObject({ code: 1, stderr: expect.stringContaining('refuses live keys') });
  await expect(run('portone')).rejects.toThrow('needs test keys');
  expect(await stack.sql('SELECT COUNT(*) FROM orders')).toEqual(orders);
});
