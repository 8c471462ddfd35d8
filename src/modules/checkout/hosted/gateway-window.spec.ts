import { describe, expect, it } from '@jest/globals';
import { loadSettings } from '../../../platform/settings.js';
import { sdkOf, windowRequest } from './gateway-window.js';

const settings = loadSettings({ DATABASE_URL: 'mysql://unused/unused', STORE_API_KEY: 'x'.repeat(32) });

describe('the hosted page, with the default settings', () => {
  it("loads each gateway's own SDK", () => {
    expect(sdkOf('toss', settings).url).toBe('https://js.tosspayments.com/v2/standard');
    expect(sdkOf('portone', settings).url).toBe('https://cdn.portone.io/v2/browser-sdk.js');
  });

  it('names the key that it lacks', () => {
    const purchase = { gatewayOrderId: 'order1', orderName: '녹차', amount: 1000, taxFreeAmount: 0 };

    expect(() => windowRequest('toss', { ...purchase, method: 'CARD', language: 'ko' }, settings)).toThrow(
      'TOSS_CLIENT_KEY',
    );
  });
});
