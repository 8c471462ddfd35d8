import { expect, it } from '@jest/globals';
import { TOTP } from 'otpauth';
import { Operators } from '../../src/modules/admin/index.js';
import { useBrowser } from '../support/browser.js';
import { useIdentityProvider } from '../support/identity-provider.js';
import { useStack } from '../support/index.js';

const PASSWORD = 'a long enough password';
const LIVE = { PAYMENT_MODE: 'live', TOSS_SECRET_KEY: 'live_sk_0', TOSS_CLIENT_KEY: 'live_ck_0' };

const provider = useIdentityProvider();
const stack = useStack({ audit: false, settings: () => ({ ...LIVE, ...provider.env }) });
const browser = useBrowser();

const button = (within, name) => within.getByRole('button', { name, exact: true });

async function submit(page, fields: Record<string, string>) {
  for (const [name, value] of Object.entries(fields)) await page.locator(`[name=${name}]`).fill(value);
  await page.keyboard.press('Enter');
}

it('sets up an authenticator at the first sign-in, links an account, and comes back through the provider', async () => {
  await stack.service(Operators).add('kim', 'admin', PASSWORD);
  provider.person = { sub: 'kim', email: 'kim@example.com', email_verified: true };
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.goto(`${stack.url()}/admin/operators`);
  await page.getByRole('link', { name: '회사 계정으로 로그인' }).click();
  await page.getByText('운영자에 연결되지 않은 계정입니다').waitFor();

  await page.goto(`${stack.url()}/admin/operators`);
  await submit(page, { name: 'kim', password: PASSWORD });
  const totp = new TOTP({ secret: await page.locator('.copyable .id').innerText() });
  await submit(page, { code: totp.generate({ timestamp: stack.clock.now().getTime() }) });
  const recoveryCode = await page.getByRole('listitem').first().innerText();
  await button(page, '보관했습니다').click();

  await button(page, 'kim').click();
  await page.getByRole('menuitem', { name: '2단계 인증' }).click();
  await page.getByText('복구 코드가 10개 남았습니다').waitFor();
  await button(page, '다시 설정').click();
  await page.getByRole('img', { name: 'QR 코드' }).waitFor();
  await button(page, '닫기').click();

  await button(page, '로그인 방법').click();
  await button(page, 'SSO 계정 연결').click();
  await page.locator('[name=workEmail]').waitFor();
  await submit(page, { workEmail: 'kim@example.com' });

  await page.getByRole('link', { name: '회사 계정으로 로그인' }).click();
  await submit(page, { code: 'not a code' });
  await page.getByText('코드가 올바르지 않거나').waitFor();
  await submit(page, { code: recoveryCode });
  expect(await page.getByRole('row').filter({ hasText: 'kim' }).innerText()).toContain('비밀번호, SSO, 2단계 인증');
});
