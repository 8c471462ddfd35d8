import type { Examples } from './platform/http/openapi-examples.js';

/** The reference begins with these sections, in this order. The storefront's others follow, and then the operators'. */
export const FIRST_TAGS: string[] = [
  'Orders',
  'Points and wallet',
  'Stock',
  'Sellers',
  'Cards',
  'Subscriptions',
  'Events',
];

/** Stands for what an earlier answer, or the gateway's window, has given. */
export const GIVEN = 'FROM_AN_EARLIER_ANSWER';

const bankAccount = { bank: '신한', number: '110-123-456789', holder: '보성다원' };
const oneUnit = [{ lineNo: 1, quantity: 1 }];
const date = '2026-01-31';

/** `test/project/reference.test.ts` sends every one of them. */
export const EXAMPLES: Examples = {
  fields: {
    ...{ 'Buyer-Id': 'u1', buyerId: 'u1', sku: 'tea', sellerId: 'boseong', planId: 'tea-club', name: 'minji' },
    ...{ orderNo: GIVEN, id: GIVEN, deliveryId: GIVEN, setupId: GIVEN, billingMethodId: GIVEN },
    ...{ amount: 10_000, items: oneUnit, refundAccount: bankAccount, transferReference: '0131-0001' },
    ...{ date, from: '2026-01-01', to: date, month: '2026-01', reason: '고객 요청', note: '확인했습니다' },
    ...{ password: 'choose a passphrase of your own', code: '123456' },
    condition: { kind: 'AMOUNT', maxAmount: 5_000_000 },
  },
  bodies: {
    Orders_place: { items: [{ sku: 'tea', name: '녹차', unitPrice: 15_000, quantity: 2 }] },
    Orders_confirm: { amount: 30_000, paymentKey: GIVEN },
    Orders_refund: { items: oneUnit },
    Orders_preview: { items: oneUnit },
    Orders_schedule: { autoReleaseAt: null },
    CashReceipt_request: { identityNumber: '010-1234-5678' },
    Point_grant: { amount: 3000, reason: '가입 축하' },
    Stock_put: { onHand: 100 },
    Stock_adjust: { delta: 20, reason: '입고' },
    Sellers_put: { name: '보성다원', feeBps: 270, bankAccount },
    Billing_register: { authKey: GIVEN },
    Plans_put: { name: '차 구독', amount: 9900, interval: 'MONTH' },
    Subscriptions_change: { quantity: 2 },

    Fraud_addRule: { name: '고액 주문', action: 'REVIEW' },
    Fraud_replaceRule: { name: '고액 주문', action: 'REVIEW' },
    Disputes_amend: { reason: '물품 미수령' },
    Payouts_setLayout: {
      columns: [
        { field: 'BANK_NAME', header: '은행' },
        { field: 'ACCOUNT_NUMBER', header: '계좌번호' },
        { field: 'AMOUNT', header: '금액' },
      ],
    },
    Reconciliation_run: { date },
    Mismatches_resolve: { ids: [GIVEN] },
    Mismatches_addForeignIds: { prefix: 'POS-' },
    Books_post: {
      lines: [
        { account: 'sales', debit: 1000 },
        { account: 'vat_payable', credit: 1000 },
      ],
    },
    Approvals_settleDoubt: { outcome: 'NOT_MADE' },
    OutsideFacts_endPayment: { outcome: 'NOT_CHARGED' },
    OutsideFacts_manualRefund: { amount: 10_000 },
    WebhookEndpoints_add: { url: 'https://shop.example/hooks' },
    WebhookEndpoints_change: { paused: true },
    StoreKeys_request: { name: 'storefront', scopes: ['orders', 'refunds'] },
    Operators_change: { role: 'support' },
    Operators_link: { workEmail: 'minji@shop.example' },
    Session_changePassword: { currentPassword: 'your passphrase', newPassword: 'choose a passphrase of your own' },
  },
  parameters: {
    Reconciliation_import: { date },
    DeadLetters_retry: { id: '1' },
  },
};
