import { describe, expect, it } from '@jest/globals';
import { loadSettings } from '../../../settings.js';
import { descriptorOf, GATEWAY_NAMES } from './list.js';
import { portOneBank } from './portone/portone-banks.js';
import { tossBankCode } from './toss/toss-banks.js';

const env = { DATABASE_URL: 'mysql://unused/unused', STORE_API_KEY: 'x'.repeat(32) };
const settings = loadSettings(env);

describe('the descriptors', () => {
  it('have names that fit a path and the tables', () => {
    for (const name of GATEWAY_NAMES) expect(name).toMatch(/^[a-z]{1,10}$/);
    expect(new Set(GATEWAY_NAMES).size).toBe(GATEWAY_NAMES.length);
  });

  it("report their settings' conflicts together with the platform's", () => {
    expect(() =>
      loadSettings({ ...env, TOSS_CLIENT_KEY: 'live_ck_1', PORTONE_API_SECRET: 'secret', KAFKA_ENABLED: 'true' }),
    ).toThrow(/TOSS_CLIENT_KEY is a live key.*PORTONE_STORE_ID is required.*KAFKA_BROKERS is required/);
  });

  it("load each gateway's own SDK by default", () => {
    expect(descriptorOf('toss').window.sdk(settings).url).toBe('https://js.tosspayments.com/v2/standard');
    expect(descriptorOf('portone').window.sdk(settings).url).toBe('https://cdn.portone.io/v2/browser-sdk.js');
  });

  it('name the key that a window lacks', () => {
    const purchase = { gatewayOrderId: 'order1', orderName: '녹차', amount: 1000, taxFreeAmount: 0 };

    expect(() =>
      descriptorOf('toss').window.request({ ...purchase, method: 'CARD', language: 'ko' }, settings),
    ).toThrow('TOSS_CLIENT_KEY');
  });
});

it.each([
  ['신한 은행', '88', 'SHINHAN'],
  ['004', '06', 'KOOKMIN'],
  ['06', '06', 'KOOKMIN'],
  ['k_bank', '89', 'K_BANK'],
  ['A new bank', 'A new bank', 'A new bank'],
])('spells the bank %s as each gateway does', (bank, atToss, atPortOne) => {
  expect([tossBankCode(bank), portOneBank(bank)]).toEqual([atToss, atPortOne]);
});
