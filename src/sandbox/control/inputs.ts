import { z } from 'zod';
import { basisPoints, positiveWon, won } from '../../platform/money.js';

export const gatewayName = z.enum(['toss', 'portone']);
export const paymentMethod = z.enum(['CARD', 'EASY_PAY', 'TRANSFER', 'VIRTUAL_ACCOUNT', 'MOBILE']);
export const easyPayProvider = z.enum(['NAVERPAY', 'KAKAOPAY', 'TOSSPAY']);
export const httpUrl = z.url({ protocol: /^https?$/ }).max(2048);
export const orderId = z.string().regex(/^[\w=-]{6,64}$/, 'Expected 6 to 64 letters, digits, "-", "_" or "="');

const operation = z.enum([
  'approve',
  'lookup',
  'cancel',
  'close',
  'list',
  'receipt',
  'preRegister',
  'balance',
  'seller',
  'sellerLookup',
  'payout',
  'payoutLookup',
  'holder',
  'issueKey',
  'keyLookup',
  'deleteKey',
]);
const code = z.string().min(1).max(100);
const key = z.string().min(1).max(200);
const instant = z.iso.datetime({ offset: true }).transform(Date.parse);
const delayMs = z.int().min(0).max(600_000);
const rate = z.number().min(0).max(1).default(0);
const accountNumber = key.overwrite((number) => number.replace(/\D/g, ''));
const nothing = z.strictObject({});

/** Without a gateway, whichever knows the order id. */
const order = z.strictObject({ gateway: gatewayName.optional(), orderId });
const callFilter = z.strictObject({
  gateway: gatewayName.optional(),
  operation: operation.optional(),
  orderId: orderId.optional(),
});
const webhookFilter = z.strictObject({
  gateway: gatewayName.optional(),
  orderId: orderId.optional(),
  /** These messages in this order, whatever their state. An id may stand twice. */
  ids: z.array(z.string()).max(10_000).optional(),
});

const pay = z.strictObject({
  gateway: gatewayName.default('toss'),
  orderId,
  amount: positiveWon,
  taxFreeAmount: won.default(0),
  orderName: z.string().min(1).max(100).default('Sandbox order'),
  method: paymentMethod.default('CARD'),
  /** For a card or easy pay. 0 is a single payment. */
  installmentMonths: z.int().min(0).max(36).default(0),
  /** For easy pay, which draws on the test card. */
  easyPayProvider: easyPayProvider.default('NAVERPAY'),
  /** PortOne: the buyer's phone, as the shop gave it to the window. */
  phone: z.string().max(30).optional(),
  /** Toss: the buyer turns on Toss's own escrow. */
  escrow: z.boolean().default(false),
  /** PortOne: charge only at the confirm call. The default is the switch `portoneManualConfirm`. */
  manualConfirm: z.boolean().optional(),
  /** The approval will be declined, with this code if one is named. */
  decline: z.union([z.boolean(), code]).default(false),
  /** The gateway issues a cash receipt by itself when the money arrives. */
  cashReceipt: z.boolean().default(false),
  channelType: z.enum(['TEST', 'LIVE']).default('TEST'),
  storeId: key.optional(),
  currency: z.string().length(3).default('KRW'),
  /** PortOne: take the payment although it differs from the pre-registered one. */
  ignorePreRegistration: z.boolean().default(false),
  /** How long a virtual account takes deposits. */
  validHours: z.int().min(1).max(2160).default(168),
  /** Holds back this payment's automatic webhooks. */
  webhookDelayMs: delayMs.default(0),
});

const customerKey = z.string().min(1).max(300);
/** How the card's charges are declined: `soft` as at its limit, `hard` as stopped, or with any other code. */
const cardDecline = z.union([z.literal(false), code]);

const registerCard = pay
  .pick({ gateway: true, manualConfirm: true, channelType: true, storeId: true })
  .extend({ customerKey, decline: cardDecline.default(false) });

const fault = callFilter.extend({
  kind: z.enum([
    /** Refuses with `code`. An approval also leaves the payment failed. */
    'decline',
    /** Refuses with `code` and changes nothing. */
    'refuse',
    /** Waits `delayMs`, then acts and answers. */
    'delay',
    /** Waits for `release`, then acts and answers. */
    'hold',
    /** Acts, then cuts the connection. */
    'dropReply',
    /** Acts, then stays silent until `release` cuts the connection. */
    'hang',
    /** Acts, then answers 502 in HTML. */
    'badGateway',
    /** Acts, then answers 500 with an error of the gateway's own. */
    'errorAfterActing',
    /** Cuts the connection without acting. */
    'dropRequest',
    /** Answers 500 without acting. */
    'serverError',
    /** Cuts the connection now, and acts at `release`. */
    'actAfterRelease',
    /** Cuts the connection now, and acts once a lookup of the order has been answered. */
    'actAfterLookup',
    /** Acts, then answers with `replyAmount` or `replyOrderId` in place of the true value. */
    'alter',
    /** Accepts a cancel and leaves it pending until `finishCancel`. */
    'cancelPending',
    /** Answers a cancel with 200 and a cancel that failed. */
    'cancelFailed',
    /** Cancels one won less than it was asked to. */
    'cancelShort',
    /** Answers 503 without acting. */
    'outage',
  ]),
  /** Once by default; an outage lasts until the faults are cleared. */
  times: z.union([z.int().min(1), z.literal('always')]).optional(),
  /** Strikes only this page of a list, counted from 1. */
  page: z.int().min(1).optional(),
  code: code.optional(),
  /** The HTTP status of a refusal, where it is not the code's usual one. */
  status: z.int().min(400).max(599).optional(),
  delayMs: delayMs.default(1000),
  replyAmount: won.optional(),
  replyOrderId: orderId.optional(),
});

/** Behaviour that differs by shop, or that the gateways leave undocumented. */
const switches = z.strictObject({
  /** A 4xx is stored under its idempotency key. */
  replayRefusals: z.boolean(),
  /** A 5xx is stored under its idempotency key. */
  replayServerErrors: z.boolean(),
  ignoreBalanceGuard: z.boolean(),
  ignoreIdempotencyKeys: z.boolean(),
  /** Off, a cancel comes back without the reason that it was given. */
  echoCancelReasons: z.boolean(),
  listNewestFirst: z.boolean(),
  /** An order whose cash receipt was canceled can have another. */
  reissueCashReceipts: z.boolean(),
  /** `header` follows Accept-Language. */
  tossLanguage: z.enum(['header', 'korean', 'english']),
  tossNegativeCancelRows: z.boolean(),
  /** The transaction list also shows issued and closed accounts, reversed deposits and their reversals. */
  tossListsUnpaidRows: z.boolean(),
  /** Off, a lookup answers 404 for a payment that was never approved. */
  tossShowsUnapproved: z.boolean(),
  /** Off, a declined payment stays `IN_PROGRESS`. */
  tossDeclineAborts: z.boolean(),
  tossReusesFailedOrderId: z.boolean(),
  /** On, one order id can be charged under two payment keys. */
  tossReusesPaidOrderId: z.boolean(),
  /** A payout is made although its `refPayoutId` has been used. */
  tossReusesPayoutRefs: z.boolean(),
  tossWrongAmountCode: code,
  /** The version that the secret key is on. The older one names banks, issuers and identity numbers otherwise. */
  tossApiVersion: z.enum(['2024-06-01', '2022-06-08']),
  /** Off, a payment in Toss's escrow claims to be partly cancelable, and only the cancel shows that it is not. */
  tossFlagsEscrow: z.boolean(),
  /** Off, a settlement row has only the list `fees`, and no `fee`. */
  tossSumsFees: z.boolean(),
  tossFeeBps: basisPoints,
  tossPayoutDays: z.int().min(0).max(60),
  /** The provider behind the channel, whose rules then apply. */
  portoneProvider: z.enum([
    'toss',
    'kcp',
    'kpn',
    'nice',
    'inicis',
    'welcome',
    'ksnet',
    'smartro',
    'galaxia',
    'kakaopay',
    'tosspay',
  ]),
  /** Off, a receipt from the window shows only as the payment's `cashReceiptIssuanceStatus`. */
  portoneNumbersReceipts: z.boolean(),
  portoneManualConfirm: z.boolean(),
  portoneConfirmWindowMs: z.int().min(1),
  /** The status once the confirm window has passed. */
  portoneAbandonedStatus: z.enum(['READY', 'FAILED']),
  portoneClosedStatus: z.enum(['FAILED', 'CANCELLED', 'VIRTUAL_ACCOUNT_ISSUED']),
  /** The status once partial cancels have left nothing. */
  portoneEmptiedStatus: z.enum(['CANCELLED', 'PARTIAL_CANCELLED']),
  portoneFromInclusive: z.boolean(),
  portoneUntilInclusive: z.boolean(),
  portoneResendsAfter4xx: z.boolean(),
});

const seededPayment = z.strictObject({
  orderId,
  amount: positiveWon,
  at: instant,
  /** Toss only. */
  paymentKey: key.optional(),
  transactionKey: key.optional(),
  cancels: z
    .array(z.strictObject({ amount: positiveWon, at: instant, transactionKey: key.optional() }))
    .max(100)
    .default([]),
});

/** What each control operation takes. */
export const INPUTS = {
  pay,
  approve: z.strictObject({ paymentKey: key }),
  cancelInConsole: order.extend({
    /** The card's issuer forced it, which PortOne shows and Toss does not. */
    chargeback: z.boolean().default(false),
    amount: positiveWon.optional(),
    taxFreeAmount: won.optional(),
    reason: z.string().max(200).default('Canceled in the console'),
  }),
  deposit: order,
  reverseDeposit: order,
  confirmEscrow: order,
  rejectCashReceipt: order,
  finishCancel: order.extend({ outcome: z.enum(['DONE', 'FAILED']).default('DONE') }),
  setRefundTransfer: order.extend({ state: z.enum(['PENDING', 'COMPLETED', 'FAILED']) }),
  openDispute: order.extend({ reason: z.string().max(200).default('Goods not received') }),
  resolveDispute: order,
  seed: z.strictObject({ gateway: gatewayName, payments: z.array(seededPayment).max(10_000) }),

  registerCard,
  setCard: z.strictObject({ customerKey, decline: cardDecline }),
  deleteCard: z.strictObject({ customerKey }),
  cards: z.strictObject({ customerKey: customerKey.optional() }),

  setPayoutBalance: z.strictObject({ amount: won }),
  setSellerStatus: z.strictObject({
    accountNumber,
    status: z.enum(['APPROVAL_REQUIRED', 'PARTIALLY_APPROVED', 'KYC_REQUIRED', 'APPROVED']),
  }),
  failPayout: z.strictObject({ refPayoutId: key }),
  setAccountHolder: z.strictObject({ accountNumber, name: key }),
  payouts: nothing,

  addFault: fault,
  clearFaults: nothing,
  waitForHeld: callFilter.extend({ count: z.int().min(1).default(1), timeoutMs: delayMs.default(10_000) }),
  release: callFilter,
  setSwitches: switches.partial(),
  setChaos: z.strictObject({
    seed: z.int().default(1),
    lostRequests: rate,
    lostReplies: rate,
    serverErrors: rate,
    lostWebhooks: rate,
    doubledWebhooks: rate,
    delayedWebhooks: rate,
    maxWebhookDelayMs: delayMs.default(2000),
  }),
  reset: nothing,

  order,
  orders: z.strictObject({ cursor: z.int().min(0).default(0), limit: z.int().min(1).max(10_000).default(1000) }),
  calls: callFilter,
  callCounts: z.strictObject({ gateway: gatewayName.optional() }),

  setWebhookTarget: z.strictObject({ baseUrl: httpUrl.nullable(), deliver: z.enum(['auto', 'manual']).optional() }),
  webhooks: webhookFilter,
  deliverWebhooks: webhookFilter.extend({
    reversed: z.boolean().default(false),
    copies: z.int().min(1).max(100).default(1),
    /** All at once, not one after another. */
    together: z.boolean().default(false),
  }),
  dropWebhooks: webhookFilter,
};

export type ControlName = keyof typeof INPUTS;
/** As a caller writes it. */
export type Input<Name extends ControlName> = z.input<(typeof INPUTS)[Name]>;
/** With the defaults filled in. */
export type Parsed<Name extends ControlName> = z.output<(typeof INPUTS)[Name]>;

export type GatewayName = z.infer<typeof gatewayName>;
export type PaymentMethod = z.infer<typeof paymentMethod>;
export type Operation = z.infer<typeof operation>;
export type Switches = z.infer<typeof switches>;
export type Fault = Parsed<'addFault'>;
export type CallFilter = Parsed<'calls'>;

export const DEFAULT_SWITCHES: Switches = {
  replayRefusals: true,
  replayServerErrors: false,
  ignoreBalanceGuard: false,
  ignoreIdempotencyKeys: false,
  echoCancelReasons: true,
  listNewestFirst: false,
  reissueCashReceipts: true,
  tossLanguage: 'header',
  tossNegativeCancelRows: false,
  tossListsUnpaidRows: false,
  tossShowsUnapproved: true,
  tossDeclineAborts: true,
  tossReusesFailedOrderId: true,
  tossReusesPaidOrderId: false,
  tossReusesPayoutRefs: false,
  tossWrongAmountCode: 'INVALID_REQUEST',
  tossApiVersion: '2024-06-01',
  tossFlagsEscrow: true,
  tossSumsFees: true,
  tossFeeBps: 200,
  tossPayoutDays: 3,
  portoneProvider: 'toss',
  portoneNumbersReceipts: true,
  portoneManualConfirm: false,
  portoneConfirmWindowMs: 600_000,
  portoneAbandonedStatus: 'READY',
  portoneClosedStatus: 'FAILED',
  portoneEmptiedStatus: 'CANCELLED',
  portoneFromInclusive: true,
  portoneUntilInclusive: true,
  portoneResendsAfter4xx: true,
};
