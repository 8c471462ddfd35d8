import type { Order, Schemas, TongboEvent } from 'tongbo/client';
import { html, type Html } from '../platform/html.js';
import { badge, fact, layout, webhooksSection } from './pages.js';
import { wordsFor, type Texts } from './texts.js';

interface View {
  order: Order;
  cashReceipt: Schemas['CashReceipt'] | null;
  /** Null when the webhooks go elsewhere. */
  events: TongboEvent[] | null;
  bankUrl: string;
}

export function orderPage(texts: Texts, { order, cashReceipt, events, bankUrl }: View): Html {
  const { status, payment } = order;
  const account = status === 'WAITING_FOR_DEPOSIT' && payment?.virtualAccount;
  const whyFailed = status === 'FAILED' && wordsFor(texts, payment?.failure?.code);
  const amount = (label: string, won: number): Html | false => won > 0 && fact(label, texts.won(won));
  return layout(
    texts,
    html`<div id="live" aria-live="polite">
        <section id="order">
          <div class="row">
            <h1>${texts.order}</h1>
            ${badge(texts.orderStatus[status], status)}
          </div>
          <small class="number">${order.orderNo}</small>
          ${whyFailed && html`<p>${whyFailed}</p>`} ${order.items.map((item) => line(texts, order, item))}
        </section>
        <section id="payment">
          <div class="row">
            <h2>${texts.payment}</h2>
            ${payment ? badge(texts.paymentStatus[payment.status], payment.status) : badge(texts.noPayment, '')}
          </div>
          ${amount(texts.points, order.pointAmount)}
          ${order.gateway && amount(texts.gateways[order.gateway][0]!, order.gatewayAmount)}
          ${payment && paidWith(texts, payment)}
          ${account && fact(texts.depositTo, `${account.bank} ${account.number}`)}
          ${account && fact(texts.depositBy, dateTime(account.dueAt))}
          ${order.refunds.map((refund) => amount(texts.refundStatus[refund.status], refund.amount))}
        </section>
        ${cashReceiptSection(texts, order, cashReceipt)} ${actions(texts, order, bankUrl)}
        ${webhooksSection(texts, events, clockTime)}
      </div>
      <script type="module" src="/assets/watch.js"></script>`,
  );
}

function paidWith(texts: Texts, { card, easyPay, receiptUrl }: NonNullable<Order['payment']>): Html {
  const means = [easyPay?.provider, card?.issuer, card?.number].filter(Boolean).join(' ');
  return html`<div class="row">
    <small>${means}</small>
    ${receiptUrl && html`<a href="${receiptUrl}" target="_blank" rel="noopener">${texts.receipt}</a>`}
  </div>`;
}

export function isPaidInCash({ payment }: Order): boolean {
  return payment?.method === 'TRANSFER' || payment?.method === 'VIRTUAL_ACCOUNT';
}

function cashReceiptSection(texts: Texts, order: Order, receipt: View['cashReceipt']): Html | false {
  const words = texts.cashReceipt;
  const open = isPaidInCash(order) && (order.status === 'PAID' || order.status === 'WAITING_FOR_DEPOSIT');
  const mayAsk = open && (!receipt || receipt.status === 'FAILED');
  if (!receipt && !mayAsk) return false;
  return html`<section id="cash-receipt">
    <div class="row">
      <h2>${words.title}</h2>
      ${receipt && badge(words.status[receipt.status], receipt.status)}
    </div>
    ${receipt?.status === 'ISSUED' && fact(words.types[receipt.type], texts.won(receipt.amount))}
    ${receipt?.issueNumber && fact(words.issueNumber, receipt.issueNumber)}
    ${receipt?.url && html`<a href="${receipt.url}" target="_blank" rel="noopener">${texts.receipt}</a>`}
    ${mayAsk && cashReceiptForm(texts, order)}
  </section>`;
}

function cashReceiptForm({ cashReceipt: words }: Texts, { orderNo }: Order): Html {
  const types = Object.entries(words.types).map(
    ([type, label], index) =>
      html`<label class="choice"
        ><input type="radio" name="type" value="${type}" ${index === 0 && 'checked'} /><span>${label}</span></label
      >`,
  );
  return html`<form method="post" action="/orders/${orderNo}/cash-receipt">
    ${types}
    <label class="field">
      <small>${words.number}</small>
      <input name="identityNumber" inputmode="numeric" autocomplete="off" maxlength="40" required />
    </label>
    <button>${words.request}</button>
  </form>`;
}

/** A hold stays `RELEASED` through a later refund, because it is the seller's side. The buyer's side is on the line. */
function lineBadges(texts: Texts, { escrow }: Order, item: Order['items'][number]): (Html | false | undefined)[] {
  if (item.refundedQuantity === item.quantity) return [badge(texts.holdStatus.REFUNDED, 'REFUNDED')];
  const hold = escrow.find(({ lineNo }) => lineNo === item.lineNo);
  const status = hold && (hold.amount === 0 && item.refundedAmount > 0 ? 'REFUNDED' : hold.status);
  return [
    status && badge(`${texts.holdStatus[status]}${hold.amount > 0 ? ` ${texts.won(hold.amount)}` : ''}`, status),
    item.refundedQuantity > 0 && badge(texts.refundedUnits(item.refundedQuantity), 'REFUNDED'),
  ];
}

function line(texts: Texts, order: Order, item: Order['items'][number]): Html {
  const refundable = order.status === 'PAID' && item.refundedQuantity < item.quantity;
  return html`<div class="row line">
    <span>
      ${item.name} × ${item.quantity}
      <small>${texts.won(item.unitPrice * item.quantity)} ${lineBadges(texts, order, item)}</small>
    </span>
    ${
      refundable &&
      html`<form method="post" action="/orders/${order.orderNo}/refund">
        <input type="hidden" name="refundsSoFar" value="${order.refunds.length}" />
        <button class="small" name="lineNo" value="${item.lineNo}">${texts.refundOne}</button>
      </form>`
    }
  </div>`;
}

function actions(texts: Texts, { orderNo, status, checkout, escrow }: Order, bankUrl: string): (Html | false)[] {
  const link = (url: string, label: string, style = 'primary'): Html =>
    html`<a class="button ${style}" href="${url}?lang=${texts.language}">${label}</a>`;
  const button = (action: string, label: string, style = ''): Html =>
    html`<form method="post" action="/orders/${orderNo}/${action}"><button class="${style}">${label}</button></form>`;
  const held = status === 'PAID' && escrow.some((hold) => hold.status === 'HELD');
  return [
    status === 'PENDING_PAYMENT' && link(checkout.url, texts.pay),
    status === 'WAITING_FOR_DEPOSIT' && link(bankUrl, texts.deposit),
    status === 'WAITING_FOR_DEPOSIT' && link(checkout.url, texts.depositPage, ''),
    held && button('confirm-purchase', texts.confirmPurchase, 'primary'),
    ['PENDING_PAYMENT', 'WAITING_FOR_DEPOSIT', 'PAID'].includes(status) && button('cancel', texts.cancel),
  ];
}

/** Swedish writes dates as ISO 8601 does. */
function dateTime(instant: string): string {
  return `${new Date(instant).toLocaleString('sv', { timeZone: 'Asia/Seoul', dateStyle: 'short', timeStyle: 'short' })} (KST)`;
}

function clockTime(instant: string): string {
  return new Date(instant).toLocaleTimeString('en-GB', { timeZone: 'Asia/Seoul' });
}
