import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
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

  it('refuse keys and settings that could open no window', () => {
    const mixed = { TOSS_SECRET_KEY: 'test_gsk_1', TOSS_CLIENT_KEY: 'test_ck_1', PORTONE_PROVIDER: 'galaxia' };
    expect(() => loadSettings({ ...env, ...mixed })).toThrow(/must be one pair.*PORTONE_ITEM_CODE is required/);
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

describe("an order's name at PortOne", () => {
  const fit = (name, own = {}) => descriptorOf('portone').orderName(name, { ...settings, ...own });

  it.each([
    ['[특가] 1+1 T-셔츠', '특가 1 1 T 셔츠'],
    ['보성 유기농 우전 녹차 선물 세트 외 12건', '보성 유기농 우전 녹차 외 12건'],
    ['+++', '주문'],
  ])('turns %s into %s while the provider is not known', (name, fitted) => {
    expect(fit(name)).toBe(fitted);
    expect(fit(name, { PORTONE_PROVIDER: 'toss' })).toBe(name);
  });

  it('is never empty, too long, cut inside a character, or changed by a second fitting', () => {
    const fits = fc.property(fc.string({ unit: 'grapheme', maxLength: 100 }), (name) => {
      const fitted = fit(name);
      expect([fitted !== '', Buffer.byteLength(fitted) <= 40, fitted.isWellFormed()]).toEqual([true, true, true]);
      expect(fit(fitted)).toBe(fitted);
    });
    fc.assert(fits, { seed: 1 });
  });
});
