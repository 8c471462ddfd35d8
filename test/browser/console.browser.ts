import { readFile } from 'node:fs/promises';
import { afterEach, beforeAll, expect, it } from '@jest/globals';
import { Operators } from '../../src/modules/admin/index.js';
import { useBrowser } from '../support/browser.js';
import { ok, outcome, unique, useStack } from '../support/index.js';
import { useReceiver } from '../support/receiver.js';

const PASSWORD = 'a long enough password';
const TODAY = '2026-03-10';

const stack = useStack({ now: `${TODAY}T10:00:00+09:00` });
const browser = useBrowser();
const receiver = useReceiver();

/** Scripts that failed, and whatever the content security policy refused. */
const complaints = [];
afterEach(() => expect(complaints.splice(0)).toEqual([]));

beforeAll(async () => {
  for (const [name, role] of Object.entries({ first: 'admin', second: 'admin', reader: 'viewer' })) {
    await stack.operator(role, name);
    await stack.service(Operators).setPassword(name, PASSWORD);
  }
});

async function visit(path, locale = 'en-US') {
  const page = await browser.newPage({ locale, reducedMotion: 'reduce', viewport: { width: 1360, height: 860 } });
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on(
    'console',
    (message) => message.text().includes('Content Security Policy') && complaints.push(message.text()),
  );
  await page.goto(`${stack.url()}/admin${path}`);
  return page;
}

async function enter(page, name, password = PASSWORD) {
  await page.locator('[name=name]').fill(name);
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
}

async function signedIn(name, path, locale?) {
  const page = await visit(path, locale);
  await enter(page, name);
  await page.getByRole('navigation').waitFor();
  return page;
}

const button = (within, name) => within.getByRole('button', { name, exact: true });
const row = (page, text) => page.getByRole('row').filter({ hasText: text });
const follow = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click();

/** Opens an action's dialog, fills in the fields by name, and confirms. */
async function act(page, within, label, fields = {}) {
  await button(within, label).click();
  const dialog = page.getByRole('dialog');
  for (const [name, value] of Object.entries(fields)) await dialog.locator(`[name="${name}"]`).fill(value);
  await dialog.locator('[type=submit]').click();
  return dialog;
}

it('signs in to the page that was asked for, refuses a wrong password, and signs out', async () => {
  const page = await visit('/approvals');
  await enter(page, 'first', 'not the password');
  expect(await page.getByRole('alert').innerText()).toContain('WRONG_PASSWORD');

  await enter(page, 'first');
  await page.getByText('No request is waiting').waitFor();
  expect(await page.evaluate('document.cookie')).toBe('');

  await button(page, 'first').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await button(page, 'Sign in').waitFor();
  expect((await page.request.get(`${stack.url()}/api/v1/admin/session`)).status()).toBe(401);
});

it('retries a failed compensation, once the operator has confirmed', async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.placeOrder({ amount: 30_000, gateway: 'portone' });
  await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', times: 'always' });
  expect(outcome(await buyer.pay(order, { amount: 1000, ignorePreRegistration: true }))).toBe('409 AMOUNT_MISMATCH');
  for (let tries = 0; tries < 5; tries++) await stack.pass({ hours: 1 });

  const page = await signedIn('first', '');
  await page.getByRole('link', { name: 'Failed compensations 1' }).click();
  await button(row(page, order.orderNo), 'Retry').click();
  await page.getByText('Return ₩1,000 to the buyer?').waitFor();
  await button(page, 'Back').click();
  expect((await stack.atGateway(order)).net).toBe(1000);

  await act(page, row(page, order.orderNo), 'Retry', {});
  await page.getByText('Not returned yet.').waitFor();
  await page.getByText('This money has not gone back yet.').waitFor();
  expect(await page.getByText('No compensation has failed').count()).toBe(0);

  await stack.gateway.clearFaults();
  await act(page, row(page, order.orderNo), 'Retry', { reason: 'PG 장애 복구' });
  await page.getByText('No compensation has failed').waitFor();
  await stack.expectNetCharge(order, 0);

  await follow(page, 'Audit log');
  expect(await row(page, 'Retry a compensation').first().innerText()).toMatch(/first[^]*PG 장애 복구[^]*Succeeded/);
});

it('refuses in Korean, with the amount, and calls a field by its label', async () => {
  const order = await stack.shop.buyer().paidOrder({ amount: 30_000 });
  const page = await signedIn('first', `/orders/${order.orderNo}`, 'ko-KR');
  const dialog = await act(page, page, '환불 요청', { amount: '40000', reason: '미배송' });
  await dialog.getByRole('alert').getByText('환불할 수 있는 금액은 30,000원뿐입니다').waitFor();

  await dialog.locator('[name=amount]').fill('0');
  await dialog.locator('[type=submit]').click();
  await dialog.getByRole('alert').getByText('금액: 1 이상이어야 합니다').waitFor();
});

it('takes a second operator to approve a forced cancel', async () => {
  const order = await stack.shop.buyer().paidOrder({ amount: 30_000 });
  const asking = await signedIn('first', `/orders/${order.orderNo}`);
  const dialog = await act(asking, asking, 'Request refund', { amount: '40000', reason: 'Never delivered' });
  expect(await dialog.getByRole('alert').innerText()).toContain('REFUND_EXCEEDS_BALANCE');
  await dialog.getByLabel('Amount').fill('12000');
  await button(dialog, 'Request refund').click();
  await asking.getByText('Another operator must approve it.').waitFor();

  await asking.getByRole('note').getByText('₩12,000 · Never delivered · first').waitFor();
  expect(await button(asking, 'Request refund').count()).toBe(0);

  await asking.getByRole('link', { name: 'Forced cancel: Awaits approval' }).click();
  await button(asking, 'Withdraw').waitFor();
  expect(await button(asking, 'Approve').count()).toBe(0);
  await stack.expectNetCharge(order, 30_000);

  const approving = await signedIn('second', '/approvals');
  await act(approving, row(approving, order.orderNo), 'Approve');
  await approving.getByText('No request is waiting').waitFor();
  await stack.expectNetCharge(order, 18_000);
});

it("previews the lines of a cancel made in the gateway's console, for both operators", async () => {
  const buyer = stack.shop.buyer();
  await buyer.grantPoints(8000);
  const items = [{ name: '찻잔', unitPrice: 10_000, sellerId: await stack.shop.addSeller() }, {}];
  const order = await buyer.paidOrder({ items, pointAmount: 8000 });
  await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 2000, reason: `[${'0'.repeat(26)}-1] 변심` });
  await stack.gateway.deliverWebhooks();

  const asking = await signedIn('first', '');
  await follow(asking, 'Cancels to review');
  await button(row(asking, order.orderNo), 'Name its lines').click();
  const dialog = asking.getByRole('dialog');
  await dialog.locator('[name="quantity.1"]').fill('1');
  await dialog.getByRole('group', { name: 'Preview' }).getByText('₩8,000').waitFor();
  await dialog.getByLabel('Reason').fill('Returned before the restore');
  await button(dialog, 'Name its lines').click();
  await asking.getByText('Another operator must approve it.').waitFor();

  const approving = await signedIn('second', '/approvals');
  await button(row(approving, order.orderNo), 'Approve').click();
  await approving.getByRole('dialog').getByText('₩10,000 refunded').waitFor();
  await button(approving.getByRole('dialog'), 'Approve').click();
  await approving.getByText('No request is waiting').waitFor();
  expect(await buyer.points()).toBe(8000);
});

it('reconciles an uploaded file, names a bad cell, and resolves the mismatch', async () => {
  const stray = unique('stray');
  const file = (amount) => ({
    name: '거래내역.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(
      `orderId,transactionKey,amount,transactionAt\n${stray},key-1,"${amount}",2026.03.02 12:00:00\n`,
    ),
  });
  const page = await signedIn('first', '/mismatches');
  await button(page, 'Upload a file').click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('[name=from]').fill('2026-03-02');
  await dialog.locator('[name=to]').fill('2026-03-02');

  await dialog.locator('[type=file]').setInputFiles(file('a lot'));
  await button(dialog, 'Upload a file').click();
  expect(await dialog.getByRole('alert').innerText()).toMatch(/row 2.*amount/i);

  await dialog.locator('[type=file]').setInputFiles(file('17,000원'));
  await button(dialog, 'Upload a file').click();
  await button(dialog, 'Done').click();
  expect(await row(page, stray).innerText()).toMatch(/Only at the gateway[^]*₩17,000/);

  await act(page, row(page, stray), 'Resolve', { note: 'A phone order' });
  await page.getByText('No mismatch is open').waitFor();
  const [resolved] = await (await stack.operator()).list('/reconciliations/mismatches?status=RESOLVED');
  expect(resolved).toMatchObject({ gatewayOrderId: stray, resolvedBy: 'first', note: 'A phone order' });
});

it('finds an order by its reference, and shows markup in it as text', async () => {
  const name = '<script>window.ran = 1</script><img src=x onerror="window.ran = 1">';
  const buyer = stack.shop.buyer('<b>a/../b?c=%</b>');
  const order = await buyer.paidOrder({ items: [{ name }], reference: unique('cart') });
  await ok(buyer.refund(order, { amount: 1000, reason: name }));

  const page = await signedIn('reader', '');
  await page.getByRole('searchbox').fill(order.reference);
  await page.keyboard.press('Enter');
  await page.waitForURL(/\?q=/);
  await page.getByRole('link', { name: order.orderNo }).click();

  expect(await page.getByRole('region', { name: 'Items' }).innerText()).toContain(name);
  expect(await page.getByRole('region', { name: 'Timeline' }).innerText()).toContain(name);
  expect(await page.locator('main :is(script, img)').count()).toBe(0);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  // A viewer is offered nothing that the server would refuse.
  expect(await button(page, 'Request refund').count()).toBe(0);

  await page.getByRole('link', { name: buyer.id }).click();
  await page.getByText('This balance has never changed').waitFor();
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(buyer.id);
});

it('finds the orders of a day and an amount, and goes back to the same page of them', async () => {
  const sellerId = await stack.shop.addSeller();
  const buyer = stack.shop.buyer();
  const oldest = await buyer.paidOrder({ items: [{ unitPrice: 76_000, sellerId }] }, { method: 'TRANSFER' });
  stack.clock.advance({ seconds: 1 });
  await ok(buyer.refund(oldest, { amount: 22_215 }));
  await Promise.all(Array.from({ length: 25 }, () => buyer.placeOrder({ amount: 76_000 })));
  const page = await signedIn('reader', '/orders', 'ko-KR');
  const type = async (label, text) => {
    await page.getByRole('textbox', { name: label, exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };

  await type('금액', '많이');
  await page.getByText('금액을 읽을 수 없습니다').waitFor();
  await type('금액', '76,000원');
  await page.locator('[type=date]').first().fill(TODAY);
  await button(page, '다음').click();
  await page.getByRole('link', { name: oldest.orderNo }).click();
  const timeline = await page.getByRole('region', { name: '타임라인' }).innerText();
  expect(timeline).toMatch(/보관 중\s+76,000원[^]*완료\s+22,215원[^]*보관 중\s+53,785원/);
  await page.screenshot({ path: '/tmp/finder-1.png', fullPage: true });

  await page.goBack();
  await row(page, oldest.orderNo).waitFor();
  await page.reload();
  await row(page, oldest.orderNo).waitFor();
  expect(await row(page, '76,000원').count()).toBe(1);
  expect(await button(page, '이전').isEnabled()).toBe(true);

  await type('금액', '70,000~80,000');
  await page.getByRole('combobox', { name: '상태' }).selectOption('PAID');
  await page.getByRole('combobox', { name: '결제 수단' }).selectOption('TRANSFER');
  await type('판매자 ID', sellerId);
  await row(page, oldest.orderNo).waitFor();
  expect(await button(page, '이전').count()).toBe(0);
  await page.screenshot({ path: '/tmp/finder-2.png', fullPage: true });

  await page.getByRole('searchbox').fill(oldest.orderNo.slice(0, 20));
  await page.keyboard.press('Enter');
  await page.waitForURL(/\?q=\w+$/);
  await row(page, oldest.orderNo).waitFor();
});

it("settles, downloads the bank's file, and records a returned payout", async () => {
  const sellerId = await stack.shop.addSeller({ name: '하동녹차' });
  const buyer = stack.shop.buyer();
  await ok(buyer.confirmPurchase(await buyer.paidOrder({ amount: 30_000, items: [{ sellerId }] })));

  const page = await signedIn('first', '/settlements');
  await act(page, page, 'Settle', { date: TODAY });
  expect(await row(page, sellerId).innerText()).toMatch(/하동녹차[^]*₩29,109/);
  await button(row(page, sellerId), 'Lines').click();
  await page.getByRole('heading', { name: `하동녹차 · ${TODAY} · To pay` }).waitFor();
  await page.keyboard.press('Escape');

  await button(row(page, sellerId), 'Lines').click();
  await page.getByRole('dialog').locator('a[href*="/orders/"]').click();
  await page.getByRole('region', { name: 'Timeline' }).getByText('₩29,109').last().waitFor();
  await page.goBack();
  await button(page.getByRole('dialog'), 'Close').click();

  await follow(page, 'Payouts');
  const dialog = await act(page, page, 'Make a transfer file', { date: '2026-03-12' });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('link', { name: 'Bank file' }).click(),
  ]);
  expect(await readFile(await download.path(), 'latin1')).toContain('29109');
  await button(dialog, 'Done').click();

  await act(page, row(page, sellerId), 'Mark returned', { reason: 'Closed account' });
  await page.getByText('Another operator must approve it.').waitFor();
  await row(page, sellerId).getByText('Mark as returned: Awaits approval').waitFor();
  const approving = await signedIn('second', '/approvals');
  await act(approving, row(approving, '하동녹차 · In a batch'), 'Approve');
  await approving.getByText('No request is waiting').waitFor();
  expect(await (await stack.operator()).list(`/settlements?sellerId=${sellerId}`)).toMatchObject([
    { status: 'RETURNED' },
  ]);

  const auditor = await signedIn('reader', '/payouts', 'ko-KR');
  await auditor.getByRole('link', { name: '처리 기록' }).first().click();
  await row(auditor, '이체 파일 만들기').waitFor();
  expect(await auditor.getByRole('table').innerText()).toMatch(
    /second[^]*요청 승인[^]*first[^]*지급 반송 처리 요청[^]*first[^]*은행 이체 파일 내려받기[^]*first[^]*이체 파일 만들기/,
  );
  await auditor.getByPlaceholder('작업').fill('은행 이체');
  await auditor.getByRole('option', { name: '은행 이체 파일 내려받기' }).click();
  await row(auditor, '이체 파일 만들기').waitFor({ state: 'detached' });
  await row(auditor, '은행 이체 파일 내려받기').waitFor();
});

it("holds and charges a seller, chooses the bank's columns, and shows the seller's own page on a phone", async () => {
  const sellerId = await stack.shop.addSeller({ businessType: 'INDIVIDUAL', withholdIncomeTax: true });
  const [buyer, operator] = [stack.shop.buyer(), await stack.operator()];
  await ok(buyer.confirmPurchase(await buyer.paidOrder({ amount: 30_000, items: [{ sellerId }] })));
  await ok(operator.post('/settlements/run', { date: TODAY }));
  await ok(operator.post('/payout-files', { date: '2026-03-12' }));

  const page = await signedIn('first', `/settlements?seller=${sellerId}`);
  await act(page, page, 'Adjust', { amount: '-40000', reason: 'Advertising' });
  await page.getByText('Another operator must approve it.').waitFor();
  await act(page, page, 'Hold payouts', { reason: 'Counterfeits reported' });
  await page.getByRole('alert').filter({ hasText: 'Counterfeits reported' }).waitFor();
  const approving = await signedIn('second', '/approvals');
  await act(approving, row(approving, 'Advertising'), 'Approve');
  await approving.getByText('No request is waiting').waitFor();
  await approving.goto(`${stack.url()}/admin/settlements?view=debts`);
  expect(await row(approving, sellerId).innerText()).toContain('₩10,891');

  await follow(page, 'Payouts');
  await button(page, 'Columns').click();
  await button(page, 'Move up').nth(2).click();
  await button(page.getByRole('dialog'), 'Save').click();
  await page.getByText('Saved.').waitFor();
  expect((await ok(operator.get('/bank-file-layout'))).columns[1]).toEqual({ field: 'AMOUNT', header: '이체금액' });

  const phone = await browser.newPage({ viewport: { width: 360, height: 740 } });
  await phone.goto((await ok(stack.shop.post(`/sellers/${sellerId}/portal-links`))).url);
  await phone.getByRole('link', { name: TODAY }).first().click();
  await phone.getByText('28,159원').waitFor();
  await phone.getByRole('link', { name: TODAY }).click();
  await phone.getByRole('link', { name: '엑셀로 내려받기' }).waitFor();
  expect(await phone.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

it("confirms a seller's changed account, but not one that took its place while the dialog was open", async () => {
  const sellerId = await stack.shop.addSeller();
  const change = (number) =>
    ok(
      stack.shop.put(`/sellers/${sellerId}`, {
        name: '보성다원',
        feeBps: 270,
        bankAccount: { bank: '004', number, holder: '김하나' },
      }),
    );
  await change('111-111-1111');
  const page = await signedIn('first', '/payouts');
  await button(row(page, sellerId), 'Confirm account').click();
  const dialog = page.getByRole('dialog');

  await change('222-222-2222');
  await page.evaluate(`window.dispatchEvent(new Event('visibilitychange'))`);
  await page.getByText('****2222').waitFor();
  await button(dialog, 'Confirm account').click();
  expect(await dialog.getByRole('alert').innerText()).toContain('ACCOUNT_CHANGED');
  await button(dialog, 'Back').click();

  await act(page, row(page, sellerId), 'Confirm account');
  await page.getByText('Confirmed.', { exact: true }).waitFor();
  expect(await ok(stack.shop.get(`/sellers/${sellerId}`))).toMatchObject({ accountConfirmed: true });
});

it('adds a fraud rule, and refunds the payment that it catches', async () => {
  const page = await signedIn('first', '/fraud-rules');
  await act(page, page, 'Add rule', { name: 'Very large', 'condition.maxAmount': '900000' });
  expect(await row(page, 'Very large').innerText()).toContain('More than ₩900,000');
  const order = await stack.shop.buyer().paidOrder({ amount: 900_001 });

  await follow(page, 'Fraud reviews');
  await act(page, row(page, order.orderNo), 'Reject and refund');
  await page.getByText('No payment is under review').waitFor();
  await stack.expectNetCharge(order, 0);
});

it('adds one endpoint and keeps its secret in view, however fast the clicks and keys come', async () => {
  await stack.restart({ WEBHOOK_ALLOW_PRIVATE: true });
  const page = await signedIn('first', '/webhooks');
  const dialog = page.getByRole('dialog');
  const sent = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));

  await button(page, 'Add endpoint').dblclick({ delay: 60 });
  await dialog.getByLabel('URL').fill(receiver.url);
  await page.evaluate(`for (const _ of [1, 2]) document.querySelector('[role=dialog] form').requestSubmit()`);
  await dialog.getByText(/^whsec_/).waitFor();
  // The late second half of a double click finds the backdrop where the button was.
  await page.mouse.move(5, 5);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  await button(dialog, 'Done').click();
  expect(sent).toHaveLength(1);
  const admin = await stack.operator();
  for (const { id } of await admin.list('/webhook-endpoints')) await ok(admin.delete(`/webhook-endpoints/${id}`));
});

it('warns both operators before points go to a buyer id that was never seen', async () => {
  const page = await signedIn('first', '/buyer?id=mistyped');
  await page.getByRole('note').getByText('never been seen').waitFor();

  const dialog = await act(page, page, 'Request adjustment', { amount: '5000', reason: 'Late parcel' });
  expect(await (await stack.operator()).list('/approvals?subject=mistyped')).toEqual([]);
  await dialog.getByLabel('The id is right').check();
  await button(dialog, 'Request adjustment').dblclick();
  await page.getByRole('link', { name: 'Balance adjustment: Awaits approval' }).waitFor();

  const second = await signedIn('second', '/approvals');
  await act(second, row(second, 'never been seen'), 'Reject');
  await second.getByText('No request is waiting').waitFor();
});

it('makes a store key that works once a second admin has approved it, and revokes it', async () => {
  const page = await signedIn('first', '/store-keys', 'ko-KR');
  await button(page, '키 발급 요청').click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('[name=name]').fill('rewards');
  await dialog.locator('[name="scope.points"]').check();
  await dialog.getByLabel('사유').fill('이벤트 서버');
  await dialog.locator('[type=submit]').click();
  const headers = { authorization: `Bearer ${await dialog.getByText(/^tbk_/).innerText()}`, 'buyer-id': 'anybody' };
  const status = async () => (await fetch(`${stack.url()}/api/v1/points`, { headers })).status;
  await button(dialog, '완료').click();
  await page.getByRole('note').getByText('rewards').waitFor();

  const second = await signedIn('second', '/approvals', 'ko-KR');
  await (await act(second, row(second, 'rewards'), '승인')).waitFor({ state: 'hidden' });
  expect(await status()).toBe(200);

  await page.reload();
  await act(page, row(page, 'rewards'), '폐기');
  await row(page, 'rewards').getByText('폐기됨').waitFor();
  stack.clock.advance({ seconds: 3 });
  expect(await status()).toBe(401);
});

it('says when the server cannot be reached, and recovers', async () => {
  const page = await signedIn('reader', '/audit');
  await page.route('**/dead-letters?*', (route) => route.abort());
  await follow(page, 'Dead letters');
  expect(await page.getByRole('alert').innerText()).toContain('The server cannot be reached.');

  await page.unrouteAll();
  await button(page, 'Try again').click();
  await page.getByText('No event is stuck').waitFor();
});

it('shows every page in Korean from its own origin, and switches to English', async () => {
  const page = await signedIn('first', '', 'ko-KR');
  const links = await page.getByRole('navigation').getByRole('link').all();
  expect(links.length).toBeGreaterThan(15);
  for (const link of links) {
    const [title] = (await link.innerText()).split('\n');
    expect(title).toMatch(/^[가-힣 ]+$/);
    await link.click();
    await page.getByRole('heading', { level: 1, name: title, exact: true }).waitFor();
    await page.getByRole('status').first().waitFor({ state: 'detached' });
    expect(await button(page, '다시 시도').count()).toBe(0);
  }

  await button(page, 'English').click();
  await page.getByRole('heading', { name: 'Audit log' }).waitFor();
}, 180_000);

it("names a period's movement as such, and empties the dates when a link drops them", async () => {
  await stack.shop.buyer().grantPoints(1000);
  await stack.relayEvents();
  const page = await signedIn('reader', '/ledger');
  const from = page.locator('[type=date]').first();

  await from.fill(TODAY);
  await page.getByRole('columnheader', { name: 'Net change' }).waitFor();
  await follow(page, 'Ledger');

  await page.getByRole('columnheader', { name: 'Balance' }).waitFor();
  expect(await from.inputValue()).toBe('');
});

it('does not call a refund resolved that has failed', async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.placeOrder({ gateway: 'portone' });
  await ok(buyer.pay(order));
  await stack.gateway.addFault({ operation: 'cancel', kind: 'cancelPending' });
  expect(outcome(await buyer.refund(order, { amount: 5000 }))).toBe('202 PENDING');
  await stack.gateway.finishCancel({ orderId: order.orderNo, outcome: 'FAILED' });

  const page = await signedIn('first', '/unknown-payments');
  await act(page, page, 'Look all up now', {});

  await page.getByText(/Refunds that failed: 1\..*Resolved 0 of 1/).waitFor();
});

it("runs the API reference's first example, under its content security policy", async () => {
  const page = await visit('/../docs');
  await button(page, 'Authorize').click();
  await page.locator('.auth-container input').first().fill(stack.storeKey);
  await page.keyboard.press('Enter');
  await button(page, 'Close').first().click();

  await page.locator('.opblock-summary-control').first().click();
  await button(page, 'Try it out').click();
  await button(page, 'Execute').click();

  await page.locator('.live-responses-table').getByText('"PENDING_PAYMENT"').waitFor();
});

it('takes a dispute from its opening to its evidence and its loss, and a refused refund to its transfer', async () => {
  const buyer = stack.shop.buyer();
  const [disputed, refused] = [await buyer.paidOrder(), await buyer.paidOrder()];
  await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'EXCEED_MAX_REFUND_DUE' });
  await buyer.cancel(refused);
  const page = await signedIn('first', '/disputes');
  const dialog = page.getByRole('dialog');
  const submit = async (fields) => {
    for (const [name, value] of Object.entries(fields)) await dialog.locator(`[name=${name}]`).fill(value);
    await dialog.locator('[type=submit]').click();
    await dialog.waitFor({ state: 'detached' });
  };

  await button(page, 'Open dispute').click();
  await submit({ orderNo: disputed.orderNo, amount: '20000', reason: 'Not received', respondBy: '2099-01-31' });
  await button(row(page, '2099-01-31'), 'Close').click();
  await dialog.locator('[name=outcome]').selectOption('LOST');
  await submit({ note: 'The issuer has decided' });
  await row(page, disputed.orderNo).getByRole('link', { name: 'Evidence' }).click();
  await page.getByText('Approval number').waitFor();
  await page.emulateMedia({ media: 'print' });
  expect(await page.getByRole('navigation').count()).toBe(0);
  await page.emulateMedia({ media: 'screen' });

  await follow(page, 'Unpaid refunds');
  await button(row(page, refused.orderNo), 'Record transfer').click();
  await submit({ transferReference: 'KB-1', reason: 'Too old' });

  const finance = await stack.operator('finance');
  for (const { id, subject } of await finance.list('/approvals')) {
    if ([disputed.orderNo, refused.orderNo].includes(subject)) await ok(finance.post(`/approvals/${id}/approve`));
  }
  const refunded = [await buyer.order(disputed), await buyer.order(refused)].map((order) => order.refundedAmount);
  expect(refunded).toEqual([20_000, 30_000]);
});

it('opens the rows behind a report, posts a manual entry and closes a month, each with a second operator', async () => {
  const now = stack.clock.now().toISOString();
  stack.clock.set('2026-01-15T10:00:00+09:00');
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder({ amount: 11_000 });
  await ok(buyer.confirmPurchase(order));
  await stack.relayEvents();
  stack.clock.set(now);
  const page = await signedIn('first', '/reports?view=vat&from=2026-01-01&to=2026-01-31');
  await row(page, 'Card').getByRole('button').first().click();
  expect(await row(page, order.orderNo).innerText()).toMatch(/₩11,000[^]*₩10,000[^]*₩1,000/);
  await page.getByRole('link', { name: order.orderNo }).click();
  await page.getByRole('region', { name: 'Timeline' }).waitFor();
  await page.goBack();
  await row(page, order.orderNo).waitFor();
  await page.keyboard.press('Escape');

  await follow(page, 'Ledger');
  const entry = { date: '2026-01-31', 'lines.0.debit': '500', 'lines.1.credit': '500', note: 'Transfer fee' };
  await (await act(page, page, 'Manual entry', entry)).waitFor({ state: 'hidden' });
  await follow(page, 'Month-end');
  await (
    await act(page, row(page, '2026-01').last(), 'Close the month', { note: 'January' })
  ).waitFor({ state: 'hidden' });
  const second = await signedIn('second', '/approvals');
  for (const text of ['Transfer fee', 'January']) {
    await (await act(second, row(second, text), 'Approve')).waitFor({ state: 'hidden' });
  }

  await page.reload();
  await row(page, 'January').getByText('Closed').waitFor();
  await page.getByRole('link', { name: '2026-01' }).click();
  await row(page, 'Bank fees').getByRole('button', { name: '₩500' }).first().click();
  await row(page, 'Transfer fee').waitFor();
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'Excel' }).click()]);
  expect(file.suggestedFilename()).toBe('ledger-entries-from-2026-01-01-to-2026-01-31.xlsx');
});

it('adds a webhook endpoint, shows its secret once, and resends an event that it refused', async () => {
  await stack.restart({ WEBHOOK_ALLOW_PRIVATE: true });
  const page = await signedIn('first', '/webhooks');
  const added = await act(page, page, 'Add endpoint', {
    url: receiver.url,
    types: 'payment.confirmed, payment.canceled',
  });
  await added.getByText(/^whsec_/).waitFor();
  await button(added, 'Done').click();

  receiver.answer = (response) => response.writeHead(503).end('<b>Closed for the night</b>');
  await stack.shop.buyer().paidOrder();
  await stack.runDueWork('relay:webhook');
  await page.getByRole('link', { name: receiver.url }).click();
  await act(page, row(page, '<b>Closed for the night</b>'), 'Resend');
  await page.getByText('The event is queued.').waitFor();
  receiver.answer = (response) => response.end();
  await stack.runDueWork('relay:webhook');
  await act(page, page, 'Send test event');
  await page.getByText('Delivered: HTTP 200').waitFor();

  await act(page, page, 'Delete');
  await page.getByText('No endpoints').waitFor();
  expect(receiver.requests.map(({ body }) => JSON.parse(body).type)).toEqual([
    'payment.confirmed',
    'payment.confirmed',
    'webhook.test',
  ]);
});
